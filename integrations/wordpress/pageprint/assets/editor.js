// Shows the duplicate check's report in the block editor. The server decides; this only tells.
(() => {
  const { __ } = wp.i18n;
  const { dispatch, select } = wp.data;
  const { postId, route, report: firstReport, edits, canOverride } = window.pageprintEditor;
  const REPORT = 'pageprint-report';
  let shownId;
  let isOverriding = false;

  async function override({ status, isEdit }) {
    if (select('core/editor').isSavingPost()) return;
    if (!isEdit) dispatch('core/editor').editPost({ status });
    isOverriding = true;
    try {
      await dispatch('core/editor').savePost();
    } finally {
      isOverriding = false;
    }
  }

  function show(report, { mayOverride = canOverride } = {}) {
    shownId = report?.id;
    if (!report) return void dispatch('core/notices').removeNotice(REPORT);
    // Titles are other people's text, so the links are actions, whose labels are never read as HTML.
    const actions = report.sources
      .filter(({ url }) => url)
      .map(({ label, url }) => ({ label, url, className: 'pageprint-source' }));
    if (report.refused && mayOverride) {
      const label = report.isEdit ? __('Update anyway', 'pageprint') : __('Publish anyway', 'pageprint');
      actions.push({ label, onClick: () => override(report) });
    }
    const text = [`${report.headline} ${report.message}`, ...report.reworded].join('\n');
    dispatch('core/notices').createNotice(report.refused ? 'error' : 'warning', text, {
      id: REPORT,
      actions,
    });
  }

  /** Restoring the autosave from the revisions screen would be a new attempt to publish it. */
  function load({ id, fields: { content, ...fields } }) {
    dispatch('core/editor').editPost(fields);
    dispatch('core/editor').resetEditorBlocks(wp.blocks.parse(content));
    dispatch('core/notices').removeNotice(id);
    if (firstReport?.id === shownId) show(firstReport);
  }

  function closePublishPanel() {
    // Newer WordPress has it in the first of these stores.
    const store = ['core/editor', 'core/edit-post'].map((name) => dispatch(name)).find((it) => it?.closePublishSidebar);
    store?.closePublishSidebar();
  }

  wp.apiFetch.use(async (options, next) => {
    const isSave = ['POST', 'PUT'].includes(options.method) && options.path?.split('?')[0] === route;
    if (!isSave) return next(options);
    try {
      const post = await next(
        isOverriding ? { ...options, data: { ...options.data, pageprint_override: true } } : options,
      );
      if (post?.id === postId && post.pageprint?.id !== shownId) {
        show(post.pageprint);
        // It would go on asking "Are you ready to publish?", over the notice.
        if (post.pageprint?.refused) closePublishPanel();
      }
      return post;
    } catch (error) {
      if (!error?.data?.pageprint) throw error;
      show(error.data.pageprint);
      // The editor adds "Updating failed." with the message, which the report already gives.
      throw { ...error, message: '' };
    }
  });

  // Following a source in this tab would leave the editor.
  document.addEventListener(
    'click',
    ({ target }) => {
      const link = target.closest?.('a.pageprint-source');
      if (link) Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
    },
    true,
  );

  // After a reload the editor holds the published text, which is not what was refused.
  show(firstReport, { mayOverride: canOverride && !firstReport?.isEdit });
  for (const edit of edits) {
    dispatch('core/notices').createInfoNotice(edit.notice, {
      id: edit.id,
      actions: [
        { label: __('Continue with the refused text', 'pageprint'), onClick: () => load(edit) },
        { label: __('Discard it', 'pageprint'), url: edit.discardUrl },
      ],
    });
  }
})();

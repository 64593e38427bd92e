// Shows the duplicate check's report in the block editor. The server decides; this only tells.
(() => {
  const { __ } = wp.i18n;
  const { dispatch, select, subscribe } = wp.data;
  const { postId, route, report: firstReport, edits: firstEdits, isAutosaveHeld, canOverride } = window.pageprintEditor;
  const REPORT = 'pageprint-report';
  // Newer WordPress has the second id for its notice of a save.
  const SAVED = ['SAVE_POST_NOTICE_ID', 'editor-save'];
  let shownId;
  let edits = firstEdits;
  /** The ids of WordPress's own notices that the report stands in for. */
  const replaced = new Set(isAutosaveHeld ? ['autosave-exists'] : []);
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

  /** The report and the refused edits share one notice. */
  function show(report, { mayOverride = canOverride } = {}) {
    shownId = report?.id;
    // Titles are other people's text, so the links are actions, whose labels are never read as HTML.
    const actions = (report?.sources ?? [])
      .filter(({ url }) => url)
      .map(({ label, url }) => ({ label, url, className: 'pageprint-source' }));
    if (report?.refused && mayOverride) {
      const label = report.isEdit ? __('Update anyway', 'pageprint') : __('Publish anyway', 'pageprint');
      actions.push({ label, onClick: () => override(report) });
    }
    const lines = report ? [`${report.headline} ${report.message}`, ...report.reworded] : [];
    for (const [i, edit] of edits.entries()) {
      const numbered = (text) => (edits.length > 1 ? `${text} (${i + 1})` : text);
      lines.push(numbered(edit.notice));
      actions.push(
        { label: numbered(__('Continue with the refused text', 'pageprint')), onClick: () => load(edit, report) },
        { label: numbered(__('Discard it', 'pageprint')), url: edit.discardUrl, className: 'pageprint-edit' },
      );
    }
    if (lines.length === 0) return void dispatch('core/notices').removeNotice(REPORT);
    dispatch('core/notices').createNotice(report?.refused ? 'error' : 'warning', lines.join('\n'), {
      id: REPORT,
      actions,
    });
  }

  /** Restoring the autosave from the revisions screen would be a new attempt to publish it. */
  function load({ id, fields: { content, ...fields } }, report) {
    dispatch('core/editor').editPost(fields);
    dispatch('core/editor').resetEditorBlocks(wp.blocks.parse(content));
    edits = edits.filter((edit) => edit.id !== id);
    show(report);
  }

  /** Of a save. WordPress adds its own notice afterwards: "Post published.", "Draft saved." or "Updating failed." */
  function showSaved(report) {
    show(report);
    if (report) for (const id of SAVED) replaced.add(id);
  }

  subscribe(() => {
    for (const { id } of select('core/notices').getNotices())
      if (replaced.delete(id)) dispatch('core/notices').removeNotice(id);
  });

  function closePublishPanel() {
    // Newer WordPress has it in the first of these stores.
    const store = ['core/editor', 'core/edit-post'].map((name) => dispatch(name)).find((it) => it?.closePublishSidebar);
    store?.closePublishSidebar();
  }

  wp.apiFetch.use(async (options, next) => {
    const isSave = ['POST', 'PUT'].includes(options.method) && options.path?.split('?')[0] === route;
    if (!isSave) return next(options);
    for (const id of SAVED) replaced.delete(id);
    try {
      const post = await next(
        isOverriding ? { ...options, data: { ...options.data, pageprint_override: true } } : options,
      );
      if (post?.id === postId && post.pageprint?.id !== shownId) {
        showSaved(post.pageprint);
        // It would cover the notice, or go on asking "Are you ready to publish?".
        if (post.pageprint) closePublishPanel();
      }
      return post;
    } catch (error) {
      if (error?.data?.pageprint) showSaved(error.data.pageprint);
      throw error;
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
})();

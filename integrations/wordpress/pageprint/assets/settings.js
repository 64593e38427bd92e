// The settings page's connection test, and its indexing, a batch a request.
(() => {
  const { __ } = wp.i18n;
  const element = (name) => document.getElementById(`pageprint-${name}`);

  async function ask(action) {
    const { nonce } = document.getElementById('pageprint').dataset;
    try {
      const body = new URLSearchParams({ action: `pageprint_${action}`, _ajax_nonce: nonce });
      const response = await fetch(ajaxurl, { method: 'POST', body });
      if (response.ok) return await response.json();
    } catch {
      // Told below, like an error status.
    }
    return { ok: false, message: __('WordPress did not answer. Reload the page and try again.', 'pageprint') };
  }

  function show(name, { ok, message }) {
    element(name).className = `notice inline notice-${ok ? 'success' : 'error'}`;
    element(name).firstElementChild.textContent = message;
  }

  async function index(action) {
    element('index').disabled = element('resume').disabled = true;
    let answer;
    do {
      answer = await ask(answer ? 'step' : action);
      show('index-result', answer);
      if (answer.total > 0)
        Object.assign(element('progress'), { hidden: false, max: answer.total, value: answer.total - answer.waiting });
    } while (answer.ok && !answer.done);
    element('index').disabled = false;
    element('resume').disabled = answer.done === true;
  }

  // The server refuses it too, but asking here keeps what was typed.
  function askForKey() {
    const [url, key] = [element('url'), element('key')];
    const hasMoved = !['', url.defaultValue].includes(url.value.trim().replace(/\/+$/, ''));
    const isMissing = hasMoved && key.value === '' && 'tiedToAddress' in key.dataset;
    key.setCustomValidity(isMissing ? __('Enter the API key for the new address.', 'pageprint') : '');
  }

  element('url').form.addEventListener('input', askForKey);
  element('test').addEventListener('click', async () => {
    element('test').disabled = true;
    show('test-result', await ask('test'));
    element('test').disabled = false;
  });
  element('index').addEventListener('click', () => index('index'));
  element('resume').addEventListener('click', () => index('step'));
})();

import { expect, test } from 'vitest';
import { analyze } from '../../src/core/match/analyze.js';
import { placeholderOf } from '../../src/core/pages/placeholder.js';
import { DEFAULT } from '../support/service.js';
import { paragraph } from '../support/texts.js';
import { SITE, storing } from './support.js';

const SETTINGS = { keywordCount: 10, includeSelectors: [], excludeSelectors: [], ignorePhrases: [] };
const document = (title, main, around = '') =>
  `<!doctype html><title>${title}</title><nav><a href="/">Home</a></nav>${around}<main>${main}</main>`;
const headed = (heading, text, more = '', around = '') =>
  document(`${heading} – Shop`, `<h1>${heading}</h1><p>${text}</p>${more}`, around);

const FORM = '<form><input name="user"><input type="password"></form>';
const SCRIPT = '<script src="/app.js"></script>';
const LONG = [1, 2, 3, 4, 5].map((seed) => paragraph(seed)).join(' ');
const WALL = headed('Sign in', paragraph(1), FORM);
const SHELL = document('Shop', `<div id="root">Loading…</div><p>${paragraph(1)}</p>${SCRIPT}`);

function causeOf(content, path = '/a') {
  const url = SITE + path;
  return placeholderOf({ url, ...analyze({ content, format: 'html', url }, SETTINGS).analysis });
}

test.each([
  ['login', WALL],
  ['login', headed('Rezepte', `Diese Seite ist nur für Mitglieder. ${paragraph(1)}`, FORM)],
  ['login', headed('Üdvözöljük', 'Kérjük, adja meg az adatait.', FORM)],
  ['login', headed('Sign in to continue', 'We will send you a link.', '<input type="email">')],
  ['login', headed('Tent review', 'This review is for members only. Please log in or subscribe to read it.')],
  ['challenge', document('Just a moment...', '<h1>shop.example</h1>')],
  ['challenge', headed('Making sure you’re not a bot!', 'Calculating.')],
  ['challenge', headed('Egy pillanat', 'Kérjük, várjon.', '<script id="pow_challenge">1</script>')],
  ['challenge', headed('Sicherheitsprüfung', 'Bitte bestätigen.', '<form><div class="h-captcha"></div></form>')],
  ['maintenance', document('Maintenance', 'Briefly unavailable for scheduled maintenance. Check back in a minute.')],
  ['maintenance', headed('We’ll be back soon!', paragraph(1))],
  ['maintenance', headed('Back soon', paragraph(1))],
  ['maintenance', headed('Wartungsarbeiten', 'Wir sind in Kürze wieder für Sie da.')],
  ['maintenance', headed('Site en maintenance', 'Merci de votre patience.')],
  ['maintenance', headed('ただいまメンテナンス中です', 'ご迷惑をおかけします。')],
  ['shell', SHELL],
  ['shell', `<title>Shop</title><app-root></app-root>${SCRIPT}`],
  ['shell', `<title>Shop</title><noscript>Bitte aktivieren Sie JavaScript.</noscript><div id="x"></div>${SCRIPT}`],
])('%s is told in case %#', (cause, html) => {
  expect(causeOf(html)).toBe(cause);
});

test.each([
  ['a long page with a login form', headed('Tea', LONG, FORM)],
  ['a login box in the header', headed('Mug', 'A blue mug.', '', `<header>${FORM}</header>`)],
  ['a login box in a dialog', headed('Mug', 'A blue mug.', `<div class="login-modal">${FORM}</div>`)],
  ['a short story beside a login box', headed('Tea', paragraph(1), FORM)],
  ['a contact form', headed('Contact', 'Write.', '<form><textarea></textarea><div class="g-recaptcha"></div></form>')],
  ["a captcha's library", headed('Mug', 'A blue mug.', '<script src="/recaptcha/api.js"></script>')],
  ['a section named "challenge"', headed('A case study', 'It was hard.', '<div id="challenge">Very.</div>')],
  ['a short page with scripts', headed('Mug', 'A blue mug.', `<div id="fb-root"></div>${SCRIPT}`)],
  ['a widget', headed('Calculator', paragraph(1), `<div id="app"></div>${SCRIPT}`)],
  ['a page that the server rendered', `<div id="__next"><h1>Mug</h1></div>${SCRIPT}`],
  ['a redirect', `<meta http-equiv="refresh" content="0; url=/b">${SCRIPT}`],
  ['a photo', `<title>Dawn</title><img src="dawn.jpg">${SCRIPT}`],
  ['a service', headed('Maintenance', 'We service boilers. Write, and we will get back to you soon.')],
  ['a service that names an outage', headed('Boiler maintenance', 'Heating is unavailable for an hour.'), '/boiler'],
  ['news of a closure', headed('Our pool', 'The pool is closed for maintenance. Check back in May.')],
  ['a product to come', headed('Coming soon', 'Our new kettle is unavailable until May. Check back then.')],
  ['a page about its heading', headed('Maintenance mode', 'Set the flag.'), '/docs/maintenance-mode'],
])('%s is no placeholder', (_, html, path) => {
  expect(causeOf(html, path)).toBeUndefined();
});

test('a login wall that is noindex has followed the advice', async () => {
  const adviser = await storing({ '/club/a': `<meta name="robots" content="noindex">${WALL}` });
  expect(await adviser.findings()).toEqual([]);
});

test("each site and cause is one finding, without the site's own login", async () => {
  const adviser = await storing({
    ...Object.fromEntries(['/club/a', '/club/b', '/login', '/my-account/', '/anmelden'].map((path) => [path, WALL])),
    '/cups': SHELL,
    'https://other.example/cups': SHELL,
    'https://other.example/': WALL,
  });
  const found = await adviser.findings('placeholder');
  expect(found.map(({ cause, urls }) => [cause, ...urls.toSorted()]).sort()).toEqual([
    ['login', '/club/a', '/club/b'],
    ['shell', '/cups'],
    ['shell', 'https://other.example/cups'],
  ]);
  expect(found.filter(({ cure }) => cure !== undefined)).toEqual([]);
});

test('an export of version 1, which has no markup, gives the same findings', async () => {
  const adviser = await storing({ '/club': WALL });
  const file = (await adviser.call('GET', `${DEFAULT}/export`)).replace('"version":2', '"version":1');
  const released = file.replace(',"markup":{"password":true}', '').replace(/,"sha256":"\w+"/, '');
  expect(released).not.toContain('markup');
  await adviser.call('POST', '/v1/collections/copy/import', released, { 'content-type': 'application/x-ndjson' });
  expect((await adviser.call('GET', '/v1/collections/copy/findings')).counts.placeholder).toBe(1);
});

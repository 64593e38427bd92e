import { DomUtils, parseDocument } from 'htmlparser2';

/** The elements of a page that have this attribute, or this name if it is written as `<name>`. */
export const elementsOf = (html, sought) =>
  DomUtils.findAll(
    ({ name, attribs }) => sought === `<${name}>` || Object.hasOwn(attribs, sought),
    parseDocument(html).children,
  );

export const attributesOf = (html, name) => elementsOf(html, name).map(({ attribs }) => attribs[name]);

/** What a reader sees of a page's `<main>`. */
export const textOf = (html) => DomUtils.textContent(elementsOf(html, '<main>')).replace(/\s+/g, ' ');

/** A form with a file is multipart. A list is several values of one field. */
export function formOf(fields) {
  const entries = Object.entries(fields).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  if (!entries.some(([, value]) => value instanceof File)) return new URLSearchParams(entries);
  const form = new FormData();
  for (const [name, value] of entries) form.append(name, value);
  return form;
}

/** A browser without scripts: it keeps the service's cookie, and follows no redirect. */
export function visitorOf(url, cookie = '') {
  const visitor = { cookie, get, post, read, signIn };

  async function send(path, { headers, ...request }) {
    const address = new URL(path, url);
    const all = Object.entries({ accept: 'text/html', cookie: visitor.cookie, ...headers });
    const response = await fetch(address, {
      ...request,
      headers: all.filter(([, value]) => value),
      redirect: 'manual',
    });
    const [setCookie, location] = ['set-cookie', 'location'].map((name) => response.headers.get(name));
    if (setCookie !== null) visitor.cookie = /Max-Age=0\b/.test(setCookie) ? '' : setCookie.split(';')[0];
    const html = await response.text();
    return {
      status: response.status,
      headers: response.headers,
      html,
      get text() {
        return textOf(html);
      },
      /** Where it redirects to: a path of this service, else a whole URL. */
      to: location && new URL(location, address).href.replace(`${url}/`, '/'),
    };
  }

  function get(path, headers) {
    return send(path, { headers });
  }

  function post(path, action, fields = {}, headers = {}) {
    return send(`${path}${path.includes('?') ? '&' : '?'}do=${action}`, {
      method: 'POST',
      body: formOf(fields),
      headers: { 'sec-fetch-site': 'same-origin', ...headers },
    });
  }

  /** A view, once none of it is pending. */
  async function read(path) {
    const page = await get(path);
    const [again] = attributesOf(page.html, 'data-pending');
    return again === undefined ? page : read(new URL(again, new URL(path, url)));
  }

  function signIn(key, headers) {
    return post('/sign-in', 'sign-in', { key }, headers);
  }

  return visitor;
}

export async function signedIn(url, key) {
  const visitor = visitorOf(url);
  const { status, text } = await visitor.signIn(key);
  if (status !== 303) throw new Error(`Signing in answered ${status}: ${text}`);
  return visitor;
}

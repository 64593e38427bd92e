import { DEFAULT, startService } from './service.js';

export const [HOUR, DAY] = [3600_000, 24 * 3600_000];

/** A service whose watch on `site` runs by a clock that the test moves. It starts at the next midnight, UTC. */
export async function startWatched(site, request = {}, { before } = {}) {
  const clock = { time: Math.ceil(Date.now() / DAY) * DAY };
  const now = () => clock.time;
  const watched = { clock, ...(await startService({ now })) };
  const pathOf = (url) => url.slice(site.origin.length);

  watched.put = (changes) => watched.call('PUT', `${DEFAULT}/watch`, { url: site.sitemap, ...request, ...changes });
  watched.watch = () => watched.call('GET', `${DEFAULT}/watch`);
  watched.urls = async () =>
    Object.fromEntries((await watched.list(`${DEFAULT}/urls`, 1000)).map((row) => [pathOf(row.url), row]));
  watched.paths = async () => (await watched.list(`${DEFAULT}/pages`, 1000)).map(({ url }) => pathOf(url));
  watched.changes = async () =>
    (await watched.list(`${DEFAULT}/watch/changes`, 2)).map(({ kind, url }) => `${kind} ${pathOf(url)}`);
  watched.fetchNow = (path) => watched.send('POST', `${DEFAULT}/watch/fetch`, { url: site.origin + path });
  watched.page = (path) => watched.call('GET', `${DEFAULT}/pages/${encodeURIComponent(site.origin + path)}`);

  /** Lets time pass in steps, and gives the paths that were asked for, without robots.txt, sitemaps and the probe. */
  watched.pass = async (ms = 0, stepMs = ms) => {
    const seen = site.requests.length;
    const end = clock.time + ms;
    do {
      clock.time += stepMs;
      await watched.watcher.runDue();
    } while (clock.time < end);
    return site.requests.slice(seen).flatMap(({ path }) => (/robots|sitemap|pageprint-probe/.test(path) ? [] : path));
  };

  watched.restart = async () => {
    await watched.stop();
    Object.assign(watched, await startService({ now, file: watched.file }));
  };

  await before?.(watched);
  await watched.put();
  return watched;
}

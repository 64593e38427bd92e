// Hosts and folders under which the same pages may be found again, and what their names say of them.
import { getDomainWithoutSuffix, getHostname, parse } from 'tldts';
import { originOf, pathAndQueryOf, pathOf } from '../../text/url.js';
import { VERSION } from '../site.js';

const STAGE = 'dev(?:el(?:op(?:ment)?)?)?|stag(?:e|ing)|stg|uat|qa|test(?:ing)?|pre-?(?:prod|view)|sandbox|beta|demo';
const BACKUP = 'old|back-?up|bak|bkp|copy|legacy';

/** Such as `dev`, `shop-staging`, `test2` or `site_backup_2024`; but not `old-town`. */
const named = (words: string): RegExp =>
  new RegExp(String.raw`(?:^|[-_.~])(?:${words})(?:[-_]?(?:site|www|web))?(?:[-_.]?\d[\d_.-]*)?$`, 'i');

const [STAGE_FOLDER, BACKUP_NAME] = [named(STAGE), named(BACKUP)];
const STAGE_LABEL = new RegExp(String.raw`(?:^|-)(?:${STAGE})-?\d*(?:-|$)`);

/** The origin and folders before the part that two addresses have in common. Undefined if they end differently. */
export function rootsOf(a: string, b: string): [string, string] | undefined {
  const [left, right] = [a, b].map((url) => pathAndQueryOf(url).split(/\/(?<!\?.*)/));
  if (left.at(-1) !== right.at(-1)) return undefined;
  while (left.length > 1 && right.length > 1 && left.at(-1) === right.at(-1))
    for (const parts of [left, right]) parts.pop();
  return [`${originOf(a)}${left.join('/')}/`, `${originOf(b)}${right.join('/')}/`];
}

/** Equal for addresses that may be one page under two roots. */
export const tailOf = (url: string): string => /[^/?]*\/?(?:\?.*)?$/.exec(pathAndQueryOf(url))?.[0] ?? '';

/** The name under which a host was registered. `shop.de` and `blog.shop.com` have one owner, as far as we can tell. */
export const ownerOf = (url: string): string =>
  getDomainWithoutSuffix(url, { allowPrivateDomains: true }) ?? getHostname(url) ?? '';

/** Whether a host is named like one for trying things out, or has only its provider's name. */
export function isStagingHost(url: string): boolean {
  const { subdomain, isPrivate, isIp, hostname } = parse(url, { allowPrivateDomains: true });
  const isProviders =
    isPrivate === true && /\.(?:app|dev|herokuapp\.com|azurewebsites\.net|cloudfront\.net)$/.test(hostname ?? '');
  const isUnnamed = isIp === true || hostname === 'localhost';
  return isUnnamed || isProviders || (subdomain ?? '').split('.').some((label) => STAGE_LABEL.test(label));
}

/** Why an address is not a live one, to judge by its name. */
export function unfitnessOf(url: string): 'staging' | 'backup' | undefined {
  const folders = pathOf(url).split('/').slice(1, -1);
  if (isStagingHost(url) || folders.some((folder) => STAGE_FOLDER.test(folder))) return 'staging';
  const labels = parse(url).subdomain?.split('.') ?? [];
  return [...labels, ...folders].some((name) => BACKUP_NAME.test(name)) ? 'backup' : undefined;
}

/** The folder that names a release, such as `v2` or `latest`. */
export const releaseOf = (url: string): string | undefined =>
  pathOf(url)
    .split('/')
    .slice(0, -1)
    .find((folder) => VERSION.test(folder));

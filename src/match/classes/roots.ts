// Hosts and folders under which the same pages may be found again, and what their names say of them.
import { parse } from 'tldts';
import { oncePerString } from '../../text/once.js';
import { hostOf, originOf, pathAndQueryOf, pathOf } from '../../text/url.js';
import { VERSION } from '../site.js';

const STAGE = 'dev(?:el(?:op(?:ment)?)?)?|stag(?:e|ing)|stg|uat|qa|test(?:ing)?|pre-?(?:prod|view)|sandbox|beta|demo';
const BACKUP = 'old|back-?up|bak|bkp|copy|legacy';

/** Such as `dev`, `shop-staging`, `test2` or `site_backup_2024`; but not `old-town`. */
const named = (words: string): RegExp =>
  new RegExp(String.raw`(?:^|[-_.~])(?:${words})(?:[-_]?(?:site|www|web))?(?:[-_.]?\d[\d_.-]*)?$`, 'i');

const [STAGE_FOLDER, BACKUP_NAME] = [named(STAGE), named(BACKUP)];
const STAGE_LABEL = new RegExp(String.raw`(?:^|-)(?:${STAGE})-?\d*(?:-|$)`);

/** Where platforms put a site until it has a domain. Blogs live under `github.io` and its like for good. */
const PROVIDER = /\.(?:app|dev|herokuapp\.com|azurewebsites\.net|cloudfront\.net)$/;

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

export interface Host {
  /** The name under which it was registered. `shop.de` and `blog.shop.com` have one owner, as far as we can tell. */
  owner: string;
  /** Those before that name. */
  labels: string[];
  suffix: string;
  /** Whether it is named like a host for trying things out, or has no name of its own. */
  isStaging: boolean;
}

const hostNamed = oncePerString((host): Host => {
  const { hostname, subdomain, domainWithoutSuffix, publicSuffix, isPrivate, isIp } = parse(host, {
    allowPrivateDomains: true,
  });
  const labels = subdomain ? subdomain.split('.') : [];
  const isUnnamed = isIp === true || hostname === 'localhost' || (isPrivate === true && PROVIDER.test(host));
  const isStaging = isUnnamed || labels.some((label) => STAGE_LABEL.test(label));
  return { owner: domainWithoutSuffix ?? hostname ?? '', labels, suffix: publicSuffix ?? '', isStaging };
});

export const hostIn = (url: string): Host => hostNamed(hostOf(url));
export const ownerOf = (url: string): string => hostIn(url).owner;
export const isStagingHost = (url: string): boolean => hostIn(url).isStaging;

/** Why an address is not a live one, to judge by its name. */
export function unfitnessOf(url: string): 'staging' | 'backup' | undefined {
  const [{ isStaging, labels }, folders] = [hostIn(url), pathOf(url).split('/').slice(1, -1)];
  if (isStaging || folders.some((folder) => STAGE_FOLDER.test(folder))) return 'staging';
  return [...labels, ...folders].some((name) => BACKUP_NAME.test(name)) ? 'backup' : undefined;
}

/** The folder that names a release, such as `v2` or `latest`. */
export const releaseOf = (url: string): string | undefined =>
  pathOf(url)
    .split('/')
    .slice(0, -1)
    .find((folder) => VERSION.test(folder));

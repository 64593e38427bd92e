// Hosts and folders under which the same pages may be found again, and what their names say of them.
import { parse } from 'tldts';
import { oncePerString } from '../../../util/once.js';
import { hostOf, originOf, pathAndQueryOf, pathOf } from '../../../util/url.js';
import { VERSION_SEGMENT } from '../../template/site.js';

const STAGE = 'dev(?:el(?:op(?:ment)?)?)?|stag(?:e|ing)|stg|uat|qa|test(?:ing)?|pre-?(?:prod|view)|sandbox|beta|demo';

/** Such as `test2`, `shop-staging` or `site_backup_2024`; but not `old-town` or `blood-test`. */
const named = (alone: string, appended: string): RegExp =>
  new RegExp(
    String.raw`(?:^[_.~]?(?:${alone})|[-_.](?:${appended}))(?:[-_]?(?:site|www|web))?(?:[-_.]?\d[\d_.-]*)?$`,
    'i',
  );

const STAGE_FOLDER = named(STAGE, 'staging|stg|uat');
const BACKUP_NAME = named('old|back-?up|bak|bkp|copy|legacy', '(?<!years?-)old|back-?up|bak|bkp');
const STAGE_LABEL = new RegExp(String.raw`(?:^|-)(?:${STAGE})-?\d*(?:-|$)`);

/** Where platforms put a site until it has a domain. Blogs live under `github.io` and its like for good. */
const PROVIDER = /\.(?:app|dev|herokuapp\.com|azurewebsites\.net|cloudfront\.net)$/;

/** The origin and folders before the part that two addresses have in common. Undefined if they end differently. */
export function rootsOf(a: string, b: string): string[] | undefined {
  // A site's slashes are to go one way too.
  if (a === `${b}/` || b === `${a}/`) return [a, b].map((url) => `${originOf(url)}/*${url.endsWith('/') ? '/' : ''}`);
  const [left, right] = [a, b].map((url) => pathAndQueryOf(url).split(/\/(?<!\?.*)/));
  if (left.at(-1) !== right.at(-1)) return undefined;
  while (left.length > 1 && right.length > 1 && left.at(-1) === right.at(-1))
    for (const parts of [left, right]) parts.pop();
  return [`${originOf(a)}${left.join('/')}/`, `${originOf(b)}${right.join('/')}/`];
}

/** Equal for addresses that may be one page under two roots. */
export const tailOf = (url: string): string =>
  /[^/?]*\/?(?:\?.*)?$/.exec(pathAndQueryOf(url))?.[0].replace(/\/$/, '') ?? '';

interface Host {
  /** The name under which it was registered. `shop.de` and `blog.shop.com` have one owner, as far as we can tell. */
  owner: string;
  /** Those before that name. */
  labels: string[];
  suffix: string;
  /** Whether it is named like a host for trying things out, or has no name of its own. */
  isStaging: boolean;
  /** Whether it is not the bare or the `www` host of a registered domain. */
  isSecondary: boolean;
}

const hostNamed = oncePerString((host): Host => {
  const { hostname, subdomain, domainWithoutSuffix, publicSuffix, isPrivate, isIp } = parse(host, {
    allowPrivateDomains: true,
  });
  const labels = subdomain ? subdomain.split('.') : [];
  const isUnnamed = isIp === true || hostname === 'localhost' || (isPrivate === true && PROVIDER.test(host));
  const isStaging = isUnnamed || labels.some((label) => STAGE_LABEL.test(label));
  const isSecondary = isPrivate === true || labels.some((label) => label !== 'www');
  return { owner: domainWithoutSuffix ?? hostname ?? '', labels, suffix: publicSuffix ?? '', isStaging, isSecondary };
});

export const hostIn = (url: string): Host => hostNamed(hostOf(url));
export const ownerOf = (url: string): string => hostIn(url).owner;
export const isStagingHost = (url: string): boolean => hostIn(url).isStaging;

const dotted = (name: string): string => `.${name.replaceAll('-', '.')}.`;

/** A host named `dev` may be a live one. It is staging only beside its namesake, or if it has no name and the same path. */
export function isStagingOf(url: string, live: string): boolean {
  if (!isStagingHost(url) || isStagingHost(live)) return false;
  const isNameless = hostIn(url).suffix === '' || hostIn(url).owner === 'localhost';
  return isNameless
    ? pathAndQueryOf(url) === pathAndQueryOf(live)
    : dotted(hostOf(url)).includes(dotted(ownerOf(live)));
}

/** Why an address is not a live one, to judge by a folder or a subdomain. A whole site may live at an IP address. */
export function unfitnessOf(url: string): 'staging' | 'backup' | undefined {
  const [{ labels }, folders] = [hostIn(url), pathOf(url).split('/').slice(1, -1)];
  if (labels.some((label) => STAGE_LABEL.test(label)) || folders.some((folder) => STAGE_FOLDER.test(folder)))
    return 'staging';
  return [...labels, ...folders].some((name) => BACKUP_NAME.test(name)) ? 'backup' : undefined;
}

/** The folder that names a release, such as `v2`, `latest` or the number in `/docs/16/`. */
export function releaseOf(url: string): string | undefined {
  const folders = pathOf(url).split('/').slice(0, -1);
  const isOfManual = (i: number): boolean =>
    /^(?:docs?|documentation|manual|api|reference)$/i.test(folders[i - 1] ?? '');
  return folders.find(
    (folder, i) =>
      VERSION_SEGMENT.test(folder) || (/^(?:\d{1,2}|next|nightly|unstable)$/.test(folder) && isOfManual(i)),
  );
}

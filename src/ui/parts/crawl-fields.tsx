// What the forms of a scan and of a watch have in common.
import type { RenderMode } from '../../contract/render.js';
import { LOGIN_ADVICE, headersFrom, type CrawlOptions, type Scan } from '../../contract/scan.js';
import { DEFAULT_COLLECTION } from '../../contract/settings.js';
import type { Watch, WatchInput } from '../../contract/watch.js';
import { decode } from '../../formats/encoding.js';
import { loginOf, typedUrl } from '../../util/typed-url.js';
import { normaliseUrl } from '../../util/url.js';
import { invalid, type Sent } from '../sent.js';
import type { Visit } from '../visit.js';
import { Notice, type Part } from './basics.js';
import { Checkbox, Input, Select, TextArea } from './forms.js';

export const SiteField = ({ value }: { value?: string }): Part => (
  <Input
    name="url"
    label="The site’s address"
    value={value}
    placeholder="example.com"
    inputmode="url"
    hint="Or that of a sitemap, a feed or a list of URLs."
    required
  />
);

const USUAL_CONCURRENCY = 4;

const RENDER_CHOICES: [RenderMode, string][] = [
  ['auto', 'Those that scripts draw'],
  ['always', 'All of them'],
  ['never', 'None'],
];

/** Options that are taken over must be in sight. */
export const areUnusual = (options: (CrawlOptions & { maxPages?: number | null }) | undefined): boolean =>
  options !== undefined &&
  (options.concurrency !== USUAL_CONCURRENCY ||
    options.render !== 'auto' ||
    options.include.length + options.exclude.length > 0 ||
    [options.followLinks, options.ignoreRobots, options.userAgent, options.maxPages].some(Boolean));

const needsLogin = (earlier: Scan | Watch | undefined): boolean =>
  earlier !== undefined &&
  (earlier.hasCredentials || earlier.errors.some(({ detail }) => detail.includes(LOGIN_ADVICE)));

const LoginFields = (): Part => (
  <>
    <Input name="username" label="User name, for a staging site" autocomplete="off" />
    <Input name="password" label="Its password" type="password" autocomplete="new-password" />
    <TextArea
      name="headers"
      label="Headers"
      hint="“Name: value”, one a line. Sent to this site only."
      rows={2}
      isCode
    />
    <Input
      name="cookies"
      label="Cookies, for a site behind a login"
      type="file"
      hint="A cookies.txt or JSON file from your browser. Only this site’s are used."
    />
  </>
);

/** Options that are taken over come without their secrets. With it, `CrawlFields` leaves these fields out. */
export const LoginRequest = ({ options }: { options?: Scan | Watch }): Part =>
  needsLogin(options) ? (
    <>
      <Notice>This site needs a login. To send this form, enter a user name and password, headers or cookies.</Notice>
      <div class="fields">
        <LoginFields />
        <Checkbox name="needsLogin" label="The site still needs a login" value />
      </div>
    </>
  ) : (
    <></>
  );

export const CrawlFields = ({ options }: { options?: Scan | Watch }): Part => (
  <div class="fields">
    <TextArea
      name="include"
      label="Only URLs like these"
      value={options?.include.join('\n')}
      hint="One a line, such as /blog/ or *.html$"
      rows={2}
      isCode
    />
    <TextArea
      name="exclude"
      label="No URL like these"
      value={options?.exclude.join('\n')}
      hint="One a line, such as /tag/"
      rows={2}
      isCode
    />
    <Input
      name="concurrency"
      label="Requests at once"
      type="number"
      min={1}
      max={32}
      value={options?.concurrency ?? USUAL_CONCURRENCY}
    />
    <Input name="userAgent" label="User-Agent" value={options?.userAgent ?? undefined} placeholder="pageprint" />
    {!needsLogin(options) && <LoginFields />}
    <Select name="render" label="Read pages in a browser" value={options?.render} options={RENDER_CHOICES} />
    <div class="stack">
      <Checkbox name="followLinks" label="Follow links even if there is a sitemap" value={options?.followLinks} />
      <Checkbox name="ignoreRobots" label="Disregard robots.txt: the site is mine" value={options?.ignoreRobots} />
    </div>
  </div>
);

export const MaxPagesField = ({ value }: { value?: number | null }): Part => (
  <Input name="maxPages" label="The most pages" type="number" min={1} value={value ?? undefined} placeholder="All" />
);

export function siteOfForm(sent: Sent): URL {
  const url = typedUrl(sent.text('url') ?? '');
  if (url === undefined) throw invalid('url', 'must be a web address, such as example.com');
  return url;
}

export async function crawlInputOfForm(sent: Sent): Promise<Omit<WatchInput, 'dailyBudget'>> {
  const url = siteOfForm(sent);
  const [username, password] = [sent.text('username') ?? '', sent.typed('password')];
  const cookies = await sent.file('cookies');
  const input = {
    url: normaliseUrl(url.href) ?? '',
    include: sent.lines('include'),
    exclude: sent.lines('exclude'),
    concurrency: sent.number('concurrency'),
    userAgent: sent.text('userAgent'),
    basicAuth: username || password ? { username, password } : loginOf(url),
    headers: headersFrom(sent.lines('headers'), 'headers'),
    cookies: cookies && decode(cookies.bytes),
    render: sent.text('render') as RenderMode | undefined,
    followLinks: sent.isTicked('followLinks'),
    ignoreRobots: sent.isTicked('ignoreRobots'),
  };
  if (sent.isTicked('needsLogin') && !input.basicAuth && !input.cookies && Object.keys(input.headers).length === 0)
    throw invalid('username', 'enter the login, or untick “The site still needs a login”');
  return input;
}

/** Each site gets a collection of its own, unless one is named. */
export const collectionOfSite = ({ host }: URL): string =>
  host
    .replace(/^www\./, '')
    .replace(/[^a-z\d.]+/g, '-')
    .replace(/^[.-]+|[.-]+$/g, '')
    .slice(0, 64) || DEFAULT_COLLECTION;

/** Gives the address at which to watch it. */
export async function startScan({ client, places }: Visit, collection: string, sent: Sent): Promise<string> {
  const own = { maxPages: sent.number('maxPages'), confirmRemovals: sent.isTicked('confirmRemovals') };
  const { id } = await client.startScan(collection, { ...(await crawlInputOfForm(sent)), ...own });
  return places.of(collection, `scans/${id}`);
}

// Brings the collections of a migration's addresses and folders up to date.
import type { Catalog } from '../../catalog/catalog.js';
import type { Client } from '../../client/client.js';
import { Problem } from '../../contract/problem.js';
import { isUnfinished } from '../../contract/scan.js';
import { EXIT } from '../exit.js';
import { warn } from '../print.js';
import { performScan } from '../scan/perform.js';
import { requestOf, type RequestOptions } from '../scan/request.js';
import { countsLine, troubleLines } from '../scan/summary.js';
import { targetOf } from '../scan/target.js';
import { isStored, type NamedSite } from './sides.js';

export interface SideScanOptions extends RequestOptions {
  allowHost?: string[];
  browser?: string;
  rescanOld?: boolean;
  meaning?: boolean;
}

/** A staging site's login must not go to the old one. */
export const optionsFor = ({ role }: NamedSite, options: RequestOptions): RequestOptions =>
  role === 'new' ? options : { ...options, header: [], basicAuth: undefined, cookies: undefined, ignoreRobots: false };

/** Gives the exit code. */
export async function scanSides(
  client: Client,
  catalog: Catalog | undefined,
  sides: NamedSite[],
  options: SideScanOptions,
): Promise<number> {
  const { allowHost = [], browser } = options;
  for (const side of sides) await assertUsable(client, side, catalog !== undefined, options);
  for (const side of sides.filter(({ kind }) => kind !== 'collection')) {
    const { role, kind, typed, url, collection } = side;
    if (options.meaning) await client.putCollection(collection, { meaning: true });
    const scannedAt =
      role === 'old' && kind === 'address' && !options.rescanOld && (await lastScanOf(client, collection));
    if (scannedAt) {
      warn(`The old site is as it was on ${scannedAt.slice(0, 10)}, in "${collection}". --rescan-old scans it again.`);
      continue;
    }
    warn(`Scanning the ${role} site into "${collection}".`);
    const target = await targetOf(typed, { baseUrl: kind === 'folder' ? url : undefined });
    const own = { ...optionsFor(side, options), exclude: sides.flatMap((other) => within(other, side)) };
    const request = await requestOf(target, own);
    const scan = await performScan(client, catalog, {
      collection,
      request,
      target,
      allowHost,
      browser,
      restart: false,
      skipsFindings: true,
    });
    if (isUnfinished(scan) || scan.status === 'cancelled') {
      warn('Interrupted. The same command goes on from here.');
      return EXIT.interrupted;
    }
    const errors = [...target.errors, ...scan.errors];
    for (const line of [
      ...(await troubleLines(client, collection, { ...scan, errors }, ['failed'])),
      ...scan.notes,
      countsLine(scan),
    ])
      warn(line);
    if (scan.status === 'failed') return EXIT.unavailable;
    if (role === 'old' && sides.every((one) => one.kind === 'address' && one.url?.href === url?.href))
      warn('Both sites have one address, so nothing has moved yet. Run this again once the new site is served there.');
  }
  return EXIT.ok;
}

/** A mistake in the new side must not show only after the old one is scanned. */
async function assertUsable(
  client: Client,
  { kind, typed }: NamedSite,
  isHere: boolean,
  { meaning }: SideScanOptions,
): Promise<void> {
  if (kind === 'folder' && !isHere)
    throw new Problem(
      'invalid_request',
      `A service cannot read the folder ${typed}. Send its pages with "pageprint add", and name that collection.`,
    );
  if (kind === 'collection' && meaning && !(await client.getCollection(typed)).settings.meaning)
    throw new Problem('invalid_request', `--meaning: the collection "${typed}" needs the setting "meaning" too.`);
}

/** When a scan last read the whole site. */
async function lastScanOf(client: Client, collection: string): Promise<string | null | undefined> {
  if (!(await isStored(client, collection))) return undefined;
  return (await client.listScans(collection)).items.find(({ status }) => status === 'done')?.finishedAt;
}

/** A site that is served in a folder of the other is no part of that. */
function within(inner: NamedSite, outer: NamedSite): string[] {
  if (inner.kind !== 'address' || outer.kind !== 'address' || !inner.url || !outer.url) return [];
  const [folder, around] = [inner.url, outer.url].map(({ origin, pathname }) => origin + pathname.replace(/\/?$/, '/'));
  return folder !== around && folder.startsWith(around) ? [folder] : [];
}

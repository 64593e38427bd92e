import pLimit from 'p-limit';
import type { Client } from '../../client/client.js';
import type { MigrationQuery } from '../../client/inputs.js';
import { Problem } from '../../contract/problem.js';
import { AddressRule } from '../../crawl/fetch/addresses.js';
import { HostGates } from '../../crawl/fetch/host-gate.js';
import { Network } from '../../crawl/fetch/network.js';
import { PoliteTransport } from '../../crawl/fetch/polite.js';
import { isServed, type Get } from '../../crawl/fetch/replies.js';
import { USER_AGENT, credentialsOf } from '../../crawl/scan/plan.js';
import { AS_PAGE } from '../../crawl/scan/visit/fetcher.js';
import { homeTest, verifyRow, type Verification } from '../../migration/verify.js';
import { LocalCoordinator } from '../../store/local-coordinator.js';
import { counted, grouped } from '../../util/figures.js';
import { loginOf } from '../../util/typed-url.js';
import { EXIT } from '../exit.js';
import { print, printJson } from '../print.js';
import { Progress } from '../progress.js';
import { requestOf } from '../scan/request.js';
import { optionsFor, type SideScanOptions } from './scan-sides.js';
import { isStored, type NamedSite } from './sides.js';
import { wholeMap } from './whole-map.js';

const USUAL_CONCURRENCY = 4;

type VerifyOptions = SideScanOptions & { json?: boolean; limit?: number; newUrl?: URL };

/** Gives the exit code. */
export async function verify(
  client: Client,
  sides: NamedSite[],
  query: MigrationQuery,
  options: VerifyOptions,
): Promise<number> {
  for (const { role, collection } of sides) {
    if (!(await isStored(client, collection)))
      throw new Problem(
        'invalid_request',
        `--verify: the ${role} site has not been scanned. Name both sites as when you made the map.`,
      );
  }
  const { items, newSite } = await wholeMap(client, sides[0].collection, query);
  if (items.length === 0)
    throw new Problem('invalid_request', `--verify: "${sides[0].collection}" has no page with an address.`);
  const { allowHost = [], concurrency = USUAL_CONCURRENCY, userAgent = USER_AGENT } = options;
  const typedHosts = [...sides.map(({ url }) => url), options.newUrl].flatMap((url) => url?.hostname ?? []);
  const credentials = await credentialsByOrigin(sides, newSite, options);
  const network = new Network(new AddressRule([...allowHost, ...typedHosts]));
  const transport = new PoliteTransport(network, new HostGates(new LocalCoordinator()), { concurrency });
  const { accept, ...waits } = AS_PAGE;
  const get: Get = (url, read) => {
    const headers = { accept, 'user-agent': userAgent, ...credentials.get(new URL(url).origin) };
    return transport.get({ url, headers, signal: new AbortController().signal, ...waits }, read);
  };
  const [progress, isHome] = [new Progress(), homeTest(items, newSite)];
  try {
    const results = await pLimit(concurrency).map(items, (row, i) => {
      progress.show(`${grouped(i)} of ${counted(items.length, 'URL')}`);
      return verifyRow(get, row, isHome);
    });
    progress.clear();
    const wrong = results.filter(({ faults }) => faults.length > 0);
    if (options.json) printJson({ items: results, wrong: wrong.length });
    else print(...linesOf(results, wrong, options.limit));
    return wrong.length > 0 ? EXIT.misdirected : EXIT.ok;
  } finally {
    await network.close();
  }
}

async function credentialsByOrigin(
  sides: NamedSite[],
  newSite: string | null,
  options: VerifyOptions,
): Promise<Map<string, Record<string, string>>> {
  const credentials = new Map<string, Record<string, string>>();
  for (const side of sides) {
    const url = side.url ?? (side.role === 'new' && newSite !== null ? new URL(newSite) : undefined);
    if (url === undefined) continue;
    const target = { request: { url: url.origin, basicAuth: loginOf(url) }, host: undefined, errors: [] };
    const headers = credentialsOf(await requestOf(target, optionsFor(side, options)));
    if (headers !== null) credentials.set(url.origin, headers);
  }
  return credentials;
}

function linesOf(all: Verification[], wrong: Verification[], limit = Infinity): string[] {
  const undecided = all.filter(
    ({ from, to, confidence, hops, faults }) =>
      confidence !== 'sure' &&
      faults.length === 0 &&
      hops.length === 1 &&
      (isServed(hops[0].status) ? to !== from : to !== null),
  );
  const verdict =
    undecided.length === 0 ? 'each answers as the map says' : `none is wrong, ${grouped(undecided.length)} undecided`;
  return [
    ...wrong.slice(0, limit).flatMap(({ from, faults, detail }) => [`${faults.join(', ')}: ${from}`, `    ${detail}`]),
    ...undecided
      .slice(0, limit)
      .flatMap(({ from, to, hops: [{ status }] }) => [
        `undecided: ${from}`,
        `    is ${isServed(status) ? 'still served' : 'gone'}, and ${to === null ? 'has no successor' : `its likely successor is ${to}`}`,
      ]),
    `Fetched ${counted(all.length, 'old URL')}: ${wrong.length === 0 ? verdict : `${grouped(wrong.length)} wrong`}.`,
  ];
}

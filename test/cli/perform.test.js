import { expect, test, vi } from 'vitest';
import { performScan } from '../../src/cli/scan/perform.js';
import { requestOf } from '../../src/cli/scan/request.js';
import { targetOf } from '../../src/cli/scan/target.js';
import { Client } from '../../src/client/client.js';
import { resultToKeep } from '../../src/findings/changes/keep.js';
import { startService } from '../support/service.js';
import { pageOf, startSite } from '../support/site.js';

vi.mock('../../src/findings/changes/keep.js', () => ({ resultToKeep: vi.fn() }));

test('no listener puts Ctrl-C off while the findings hold the thread', async () => {
  const { url, catalog } = await startService();
  const [before, added] = [process.listenerCount('SIGINT'), {}];
  const note = (stage) => void (added[stage] = process.listenerCount('SIGINT') - before);
  const site = await startSite({ '/': () => note('fetching') ?? pageOf(1) });
  resultToKeep.mockImplementation(() => note('findings'));
  const target = await targetOf(site.origin, {});
  const request = await requestOf(target, {});
  await performScan(new Client({ url }), catalog, { collection: 'default', request, target, allowHost: [] });
  expect(added).toEqual({ fetching: 1, findings: 0 });
});

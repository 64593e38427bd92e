import { expect, onTestFinished, test, vi } from 'vitest';
import { diagnose } from '../../../src/cli/diagnosis.js';
import { md5 } from '../../../src/core/fingerprint/md5.js';
import { passageMatcher } from '../../../src/core/match/matchers/passages.js';
import { segmentMatcher, variantMatcher } from '../../../src/core/match/matchers/signatures.js';
import { DEFAULT, startService } from '../../support/service.js';
import { article } from '../../support/texts.js';

const pages = [1, 1, 2].map((seed, i) => ({ id: `p${i}`, text: article(seed, seed + 10) }));

/** As a later release would have it, until the test ends or the result is called. */
function upgradeSegments() {
  const old = { ...segmentMatcher };
  const fingerprint = (...page) => ({ segments: old.fingerprint(...page).segments.map((hash) => md5(hash)) });
  Object.assign(segmentMatcher, { version: old.version + 1, fingerprint });
  const undo = () => void Object.assign(segmentMatcher, old);
  onTestFinished(undo);
  return undo;
}

async function storedBefore(settings) {
  const service = await startService({ background: false, workers: false });
  await service.store(pages);
  if (settings) await service.call('PUT', DEFAULT, { settings });
  await service.stop();
  return () => startService({ file: service.file, background: false, workers: false });
}

test("a matcher's new version makes only its own fingerprints again", async () => {
  const start = await storedBefore();
  upgradeSegments();
  const { call, catalog, clusters, file } = await start();
  const check = () => call('POST', `${DEFAULT}/check?method=segments`, { text: pages[2].text });
  expect(await check()).toMatchObject({ matches: [{ duplicate: false }], omitted: { stalePages: 3 } });

  const others = [passageMatcher, variantMatcher].map((matcher) => vi.spyOn(matcher, 'fingerprint'));
  onTestFinished(() => others.forEach((spy) => spy.mockRestore()));
  await catalog.background.finish();
  expect(others.flatMap(({ mock }) => mock.calls)).toEqual([]);
  expect(await check()).toMatchObject({ matches: [{ id: 'p2', duplicate: true }], omitted: { stalePages: 0 } });
  expect([await clusters(), await clusters('method=segments')]).toEqual([[['p0', 'p1']], [['p0', 'p1']]]);
  expect(await diagnose(file, () => {})).toMatchObject({ sound: true, faults: [] });
});

test.each(['before', 'after'])('settings that change %s a new version of a matcher apply too', async (when) => {
  const settings = { keywordCount: 3 };
  const start = await storedBefore(when === 'before' && settings);
  upgradeSegments();
  const { call, catalog } = await start();
  if (when === 'after') await call('PUT', DEFAULT, { settings });
  await catalog.background.finish();
  const { keywords, segments } = await call('POST', '/v1/analyze?keywordCount=3', pages[0]);
  expect(await call('GET', `${DEFAULT}/pages/p0`)).toMatchObject({ keywords, segments });
});

test('a database with a later version of a matcher is refused', async () => {
  const undo = upgradeSegments();
  const start = await storedBefore();
  undo();
  await expect(start()).rejects.toThrow('newer release');
});

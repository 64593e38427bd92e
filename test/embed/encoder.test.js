import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { dot, normalise } from '../../src/core/meaning/vectors.js';
import { Encoder } from '../../src/embed/encoder.js';
import { loadLocalModel } from '../../src/embed/local-model.js';
import { modelSource } from '../../src/embed/source.js';
import { startEndpoint } from '../support/meaning.js';
import { temporaryFolder } from '../support/service.js';
import { startSite } from '../support/site.js';
import { MODEL_FILES, plainEmbedding } from './tiny-bert.js';

function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

function encoderFor(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return new Encoder(modelSource());
}

test("the graph gives what BERT's formulas give, whatever is embedded beside a text", async () => {
  const model = await loadLocalModel(folderWith(MODEL_FILES));
  const texts = ['a b c d e f g h', 'h g f e d c b', 'b', 'a a a b', 'c d '.repeat(100)];
  const vectors = (await model.embed(texts, async () => {})).map(normalise);
  const expected = texts.map((text) => normalise(plainEmbedding(text)));
  texts.forEach((text, i) => expect(dot(vectors[i], expected[i]), text).toBeGreaterThan(0.998));
  expect(dot(expected[0], expected[2])).toBeLessThan(0.95);
});

test('a model is fetched from the hub once, and a download that fails leaves nothing', async () => {
  const files = Object.entries(MODEL_FILES).map(([name, body]) => [`/org/tiny/resolve/main/${name}`, { body }]);
  const hub = await startSite(Object.fromEntries(files.filter(([path]) => path.endsWith('.json'))));
  const env = { HF_ENDPOINT: hub.origin, PAGEPRINT_MODELS: temporaryFolder(), PAGEPRINT_MEANING_MODEL: 'org/tiny' };
  await expect(encoderFor(env).embed(['a'], { isBackground: true })).rejects.toThrow(
    'The model org/tiny could not be fetched or loaded: the hub answered 404 for its model.safetensors.',
  );
  expect(readdirSync(join(env.PAGEPRINT_MODELS, 'org/tiny')).join()).not.toMatch(/part|safetensors/);
  Object.assign(hub.files, Object.fromEntries(files));
  const encoder = encoderFor(env);
  await expect(encoder.embed(['a'])).rejects.toThrow('is not yet fetched');
  const fetched = await encoder.embed(['a b'], { isBackground: true });
  hub.stop();
  expect(await encoderFor(env).embed(['a b'])).toEqual(fetched);
});

test.each([
  ['is not there', (folder) => join(folder, 'none'), 'no such file'],
  [
    'is of another family',
    (folder) => (writeFileSync(join(folder, 'config.json'), '{"model_type":"t5"}'), folder),
    'only BERT models',
  ],
  ['is cut off', (folder) => (truncateSync(join(folder, 'model.safetensors'), 9000), folder), 'cut short'],
])('a folder whose model %s is refused with the cause', async (_, spoil, cause) => {
  await expect(encoderFor({ PAGEPRINT_MEANING_MODEL: spoil(folderWith(MODEL_FILES)) }).embed(['a'])).rejects.toThrow(
    cause,
  );
});

test.each(['', '/v1/', '/v1/embeddings'])('an endpoint at "%s" gets its key, and each text once', async (path) => {
  const endpoint = await startEndpoint();
  const encoder = encoderFor({
    PAGEPRINT_MEANING_URL: endpoint.env.PAGEPRINT_MEANING_URL + path,
    PAGEPRINT_MEANING_KEY: 'k',
  });
  const [pots, other, stop] = await encoder.embed(['pots', 'other', 'stop', 'pots']);
  await encoder.embed(['pots']);
  expect([dot(pots, stop) > 0.999, Math.abs(dot(pots, other)) < 0.3, endpoint.authorization]).toEqual([
    true,
    true,
    'Bearer k',
  ]);
  expect(endpoint.texts.filter((text) => text === 'pots')).toHaveLength(1);
});

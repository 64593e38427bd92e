// A BERT of two layers with random weights, as files, and its formulas in plain arithmetic.
const [WIDTH, INNER, HEADS, LAYERS, POSITIONS] = [32, 64, 4, 2, 128];
const VOCABULARY = ['[UNK]', '[CLS]', '[SEP]', ...'abcdefgh'];

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;

const tensors = {};
const define = (name, shape, scale, offset = 0) =>
  (tensors[name] = {
    shape,
    values: Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => offset + scale * random()),
  });

function defineLayer(name, outputs, inputs) {
  define(`${name}.weight`, inputs ? [outputs, inputs] : [outputs], 0.6, inputs ? 0 : 1);
  define(`${name}.bias`, [outputs], 0.3);
}

for (const [kind, rows] of Object.entries({ word: VOCABULARY.length, position: POSITIONS, token_type: 2 }))
  define(`embeddings.${kind}_embeddings.weight`, [rows, WIDTH], kind === 'word' ? 3 : 1);
defineLayer('embeddings.LayerNorm', WIDTH);
for (let layer = 0; layer < LAYERS; layer += 1) {
  const at = `encoder.layer.${layer}`;
  for (const part of ['self.query', 'self.key', 'self.value', 'output.dense'])
    defineLayer(`${at}.attention.${part}`, WIDTH, WIDTH);
  defineLayer(`${at}.intermediate.dense`, INNER, WIDTH);
  defineLayer(`${at}.output.dense`, WIDTH, INNER);
  for (const part of ['attention.output', 'output']) defineLayer(`${at}.${part}.LayerNorm`, WIDTH);
}

function safetensors() {
  let end = 0;
  const places = Object.entries(tensors).map(([name, { shape, values }]) => [
    name,
    { dtype: 'F32', shape, data_offsets: [end, (end += values.byteLength)] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(places)));
  const parts = [BigUint64Array.of(BigInt(header.length)), ...Object.values(tensors).map(({ values }) => values)];
  return Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer)).toSpliced(1, 0, header));
}

export const MODEL_FILES = {
  'config.json': JSON.stringify({
    ...{ model_type: 'bert', hidden_act: 'gelu', layer_norm_eps: 1e-12 },
    ...{ hidden_size: WIDTH, num_hidden_layers: LAYERS, num_attention_heads: HEADS },
  }),
  'tokenizer.json': JSON.stringify({
    ...{ added_tokens: [], normalizer: null, decoder: null, pre_tokenizer: { type: 'BertPreTokenizer' } },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 1], sep: ['[SEP]', 2] },
    model: {
      ...{ type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##' },
      vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
    },
  }),
  'model.safetensors': safetensors(),
};

const sum = (values) => values.reduce((a, b) => a + b, 0);
const plus = (a, b) => a.map((value, i) => value + b[i]);
const rowOf = (name, row, width = WIDTH) => [...tensors[name].values.subarray(row * width, (row + 1) * width)];
const product = (a, b) => sum(a.map((value, i) => value * b[i]));
const dense = (name, x) =>
  [...tensors[`${name}.bias`].values].map((bias, i) => bias + product(x, rowOf(`${name}.weight`, i, x.length)));
const gelu = (x) => (x / 2) * (1 + Math.tanh(0.7978845608 * (x + 0.044715 * x ** 3)));

function normed(name, x) {
  const centred = x.map((value) => value - sum(x) / WIDTH);
  const deviation = Math.sqrt(product(centred, centred) / WIDTH);
  return plus(
    centred.map((value, i) => (value / deviation) * tensors[`${name}.weight`].values[i]),
    tensors[`${name}.bias`].values,
  );
}

function attended(at, states) {
  const [queries, keys, values] = ['query', 'key', 'value'].map((part) =>
    states.map((x) => dense(`${at}.self.${part}`, x)),
  );
  const size = WIDTH / HEADS;
  return queries.map((query) =>
    Array.from({ length: HEADS }, (_, head) => {
      const of = (x) => x.slice(head * size, (head + 1) * size);
      const weights = keys.map((key) => Math.exp(product(of(query), of(key)) / Math.sqrt(size)));
      const total = sum(weights);
      return values.map((value, i) => of(value).map((x) => (x * weights[i]) / total)).reduce(plus);
    }).flat(),
  );
}

export function plainEmbedding(text) {
  const ids = [
    1,
    ...text
      .trim()
      .split(' ')
      .slice(0, POSITIONS - 2)
      .map((token) => VOCABULARY.indexOf(token)),
    2,
  ];
  let states = ids.map((id, place) => {
    const rows = Object.entries({ word: id, position: place, token_type: 0 });
    return normed(
      'embeddings.LayerNorm',
      rows.map(([kind, row]) => rowOf(`embeddings.${kind}_embeddings.weight`, row)).reduce(plus),
    );
  });
  const after = (at, x, skipped) => normed(`${at}.LayerNorm`, plus(dense(`${at}.dense`, x), skipped));
  for (let layer = 0; layer < LAYERS; layer += 1) {
    const [at, before] = [`encoder.layer.${layer}`, states];
    states = attended(`${at}.attention`, before)
      .map((x, i) => after(`${at}.attention.output`, x, before[i]))
      .map((x) => after(`${at}.output`, dense(`${at}.intermediate.dense`, x).map(gelu), x));
  }
  return Float32Array.from(states.reduce(plus));
}

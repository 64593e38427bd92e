import assert from 'node:assert/strict';
import { LINE_ENDS, address, chunksOf, prose, saved, split } from '../support/pieces.js';

const CONTENT_TYPES = ['', '', '', ...split('utf-16 utf-16be latin1 shift_jis iso-2022-jp iso-2022-kr x-user-defined')];

function valueOf(random, depth) {
  if (depth === 0) return random.pick([prose(random), address(random), random.below(1e9) / 7, null, true, '\u0a0d']);
  const members = random.some(4, () => valueOf(random, random.below(depth)));
  if (random.oneIn(4)) return members;
  return Object.fromEntries(members.map((member) => [random.pick(split('url text html id __proto__')), member]));
}

const generate = (random) =>
  random.some(20, () => (random.oneIn(8) ? ' ' : JSON.stringify(valueOf(random, 3))) + random.pick(LINE_ENDS)).join('');

export async function fuzzer(load) {
  const { readJsonLines } = await load('contract/ndjson.js');

  async function read(bytes, random, cutter) {
    const charset = random.pick(CONTENT_TYPES);
    const lines = [];
    for await (const { problem, ...line } of readJsonLines(
      chunksOf(bytes, cutter),
      charset && `a/b; charset=${charset}`,
    ))
      lines.push({ ...line, problem: problem?.message });
    return lines;
  }

  return {
    tokens: [...split('{ } [ ] {"a": ", \\u \\ud800 \\" null 1e999 {} ...'), ', "', '\r\n', '\n', ' '],
    generate,
    encode: saved,
    read,
    async check(bytes, again) {
      // A value may be nested too deeply to be compared.
      const outlined = (lines) => lines.map(({ value, ...line }) => ({ ...line, type: typeof value }));
      const lines = outlined(await read(bytes, again()));
      assert.deepEqual(outlined(await read(bytes, again(), again())), lines, 'the chunks make no difference');
      assert.ok(lines.reduce((sum, line) => sum + line.bytes, 0) <= bytes.length, 'no byte is in two lines');
      lines.forEach(({ line, type, problem }, i) => {
        assert.ok(line > (lines[i - 1]?.line ?? 0), 'lines come in order');
        assert.ok(problem === undefined ? type !== 'undefined' : problem.length < 300, 'a value or a short problem');
      });
    },
  };
}

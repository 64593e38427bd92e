// A fuzzer has `tokens` that mean something to its reader, and these functions:
//   generate(random)         a text by the format's grammar
//   encode(text, random)     its bytes
//   read(bytes, random)      the reader's result, in which a documented refusal is a result too
//   check(bytes, again)      throws unless the invariants hold; `again()` gives the same choices at each call
import { ODD_CHARACTERS } from './pieces.js';
import { Random } from './random.js';

export const READERS = ['encodings', 'html', 'sitemaps', 'robots', 'ndjson', 'csv', 'logs'];

/** `load` imports a module of the product by its path, from the sources or from the build. */
export async function fuzzerOf(reader, load) {
  const { fuzzer } = await import(`../readers/${reader}.js`);
  return { reader, ...(await fuzzer(load)) };
}

const tokenOf = ({ tokens }, random) => random.pick(random.oneIn(3) ? ODD_CHARACTERS : tokens);

function pieceOf(text, random, longest) {
  const start = random.below(text.length);
  return text.slice(start, start + 1 + random.below(longest));
}

function mutatedText(text, fuzzer, random) {
  const at = random.below(text.length + 1);
  const [inserted, removed] = random.pick([
    () => [tokenOf(fuzzer, random), 0],
    () => [tokenOf(fuzzer, random), random.below(8)],
    () => [tokenOf(fuzzer, random).repeat(random.below(300)), 0],
    () => [pieceOf(text, random, 200), 0],
    () => [pieceOf(fuzzer.generate(random), random, 400), 0],
    () => ['', random.below(random.pick([3, 40, text.length]))],
  ])();
  return text.slice(0, at) + inserted + text.slice(at + removed);
}

function mutatedBytes(bytes, random) {
  const at = random.below(bytes.length + 1);
  const rest = bytes.subarray(at + random.pick([0, 1, 2, bytes.length]));
  return Buffer.concat([bytes.subarray(0, at), random.bytes(random.below(4)), rest]);
}

function textOf(fuzzer, random) {
  let text = fuzzer.generate(random);
  for (let left = random.pick([0, 0, 1, 2, 4, 12]); left > 0; left -= 1) text = mutatedText(text, fuzzer, random);
  return text;
}

export function inputOf(fuzzer, seed, number) {
  const random = new Random(fuzzer.reader, seed, number);
  let bytes = fuzzer.encode(textOf(fuzzer, random), random);
  while (random.oneIn(5)) bytes = mutatedBytes(bytes, random);
  return bytes;
}

export const checkCase = (fuzzer, seed, number, bytes = inputOf(fuzzer, seed, number)) =>
  fuzzer.check(bytes, () => new Random('options', seed, number));

/** A case that can be grown to any size, by repeating a short unit in one place or in two. */
export function pumpOf(fuzzer, seed, number) {
  const random = new Random('pump', fuzzer.reader, seed, number);
  const text = textOf(fuzzer, random);
  const places = Array.from({ length: random.pick([1, 1, 2]) }, () => placeIn(text, random)).sort((a, b) => a - b);
  const units = places.map((at) => unitOf(text, at, fuzzer, random));
  const ending = random.pick(['', tokenOf(fuzzer, random)]);
  const textAt = (size) =>
    text.slice(0, places[0]) +
    units
      .map((unit, i) => repeated(unit, size / units.length) + ending + text.slice(places[i], places[i + 1]))
      .join('');
  return {
    description: JSON.stringify(units.map((unit, i) => ({ after: text.slice(0, places[i]).slice(-40), ...unit }))),
    bytesAt: (size) => fuzzer.encode(textAt(size), new Random('encoding', seed, number)),
  };
}

/** Patterns that are tied to the start or the end of a line are reached only from there. */
function placeIn(text, random) {
  const at = random.below(text.length + 1);
  return random.pick([at, at, at, at, 0, text.indexOf('\n', at) + 1, Math.max(0, text.indexOf('\n', at))]);
}

function unitOf(text, at, fuzzer, random) {
  const unit = random.pick([
    () => tokenOf(fuzzer, random),
    () => tokenOf(fuzzer, random) + tokenOf(fuzzer, random),
    () => random.some(5, () => tokenOf(fuzzer, random)).join(''),
    () => text.slice(at, at + 1 + random.below(random.pick([2, 12, 150]))),
  ])();
  // A number in each copy defeats whatever is cheap only for repeats.
  return { unit: unit || ' ', numberAt: random.oneIn(5) ? random.below(unit.length + 1) : undefined };
}

function repeated({ unit, numberAt }, size) {
  if (numberAt === undefined) return unit.repeat(Math.ceil(size / unit.length));
  const copy = (_, i) => unit.slice(0, numberAt) + (i + 36 ** 3).toString(36) + unit.slice(numberAt);
  return Array.from({ length: Math.ceil(size / (unit.length + 4)) }, copy).join('');
}

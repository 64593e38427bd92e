// What a text looks like, in terms that hold in any language.
import * as strings from '../../../util/strings.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { unitAt } = strings;

export class Shape {
  constructor(
    /** The hashes of its first words, without case or numbers. In Chinese and Japanese, of each pair of characters. */
    readonly terms: number[],
    readonly digits: number,
    readonly capitals: number,
    readonly stops: number,
    readonly symbols: number,
    /** The kind of its last character. */
    readonly ending: Kind,
  ) {}
}

const Kind = {
  Space: 1,
  Symbol: 2,
  Currency: 3,
  Ellipsis: 4,
  Digit: 5,
  Capital: 6,
  Letter: 7,
  Ideograph: 8,
  Comma: 9,
  Colon: 10,
  Quote: 11,
  Question: 12,
  Stop: 13,
} as const;

type Kind = (typeof Kind)[keyof typeof Kind];

const KIND_PATTERNS: [Kind, RegExp][] = [
  [Kind.Space, /\s/],
  [Kind.Ideograph, /[\u3040-\u9fff]/],
  [Kind.Capital, /\p{Lu}/u],
  [Kind.Letter, /[\p{L}\p{M}]/u],
  [Kind.Digit, /\p{N}/u],
  [Kind.Currency, /\p{Sc}/u],
  [Kind.Ellipsis, /[…\]]/],
  [Kind.Comma, /[,;，、；،]/],
  [Kind.Colon, /[:：]/],
  [Kind.Quote, /\p{Quotation_Mark}/u],
  [Kind.Question, /[?!？！؟]/],
  [Kind.Stop, /\p{Sentence_Terminal}/u],
];

const MOST_TERMS = 32;

/** The start of a long text is a fair sample of it. */
const SAMPLE_LENGTH = 200;

// Filled on first sight of each character, which keeps regular expressions off the hot path.
const kinds = new Uint8Array(0x10000);
const lowerCase = new Uint16Array(0x10000);
const isSmallLetter = new Uint8Array(0x10000);

function kindOf(code: number): Kind {
  return (kinds[code] as Kind | 0) || classify(code);
}

function classify(code: number): Kind {
  const character = String.fromCharCode(code);
  lowerCase[code] = character.toLowerCase().charCodeAt(0);
  const kind = KIND_PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? Kind.Symbol;
  isSmallLetter[code] = Number(kind === Kind.Letter && lowerCase[code] === code);
  return (kinds[code] = kind);
}

const TEXT_SEED = 0x811c9dc5 | 0;
const NAME_SEED = 0x2545f491;
const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

/** 25 bits, which the lexicon stores as five digits of base 32. */
const termOf = (hash: number): number => Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 7;

/** Terms are gathered here and then copied, since a list that grows leaves its smaller selves behind. */
const gathered = [...new Int32Array(MOST_TERMS)];

export function shapeOf(text: string): Shape {
  let terms = 0;
  let digits = 0;
  let capitals = 0;
  let stops = 0;
  let symbols = 0;
  let hash = TEXT_SEED;
  const end = Math.min(text.length, SAMPLE_LENGTH);
  for (let i = 0; i <= end; i += 1) {
    let code = i < end ? unitAt(text, i) : 32;
    // Most characters are small letters, and one table tells those.
    for (; isSmallLetter[code] === 1; code = i < end ? unitAt(text, i) : 32) {
      hash = mix(hash, code);
      i += 1;
    }
    const kind = kindOf(code);
    if (kind === Kind.Letter || kind === Kind.Capital) {
      if (kind === Kind.Capital) capitals += 1;
      hash = mix(hash, lowerCase[code]);
      continue;
    }
    if (kind === Kind.Ideograph) hash = mix(mix(TEXT_SEED, code), i + 1 < end ? unitAt(text, i + 1) : 0);
    if (hash !== TEXT_SEED) {
      if (terms < MOST_TERMS) gathered[terms++] = termOf(hash);
      hash = TEXT_SEED;
    }
    if (kind === Kind.Space || kind === Kind.Ideograph || kind === Kind.Comma) continue;
    if (kind === Kind.Digit) digits += 1;
    else if (kind >= Kind.Question) stops += 1;
    else {
      symbols += 1;
      if (terms < MOST_TERMS) gathered[terms++] = termOf(mix(TEXT_SEED, kind === Kind.Currency ? 36 : code));
    }
  }
  const last = text === '' ? 32 : unitAt(text, text.length - 1);
  const ending = last === 46 && text.endsWith('...') ? Kind.Ellipsis : kindOf(last);
  const scale = Math.max(1, text.length / SAMPLE_LENGTH);
  return new Shape(gathered.slice(0, terms), digits * scale, capitals * scale, stops * scale, symbols * scale, ending);
}

const [COLON, HYPHEN, BRACKET] = [...':-['].map((sign) => sign.charCodeAt(0));

/** Steps through the words of a class list or an id. A word ends at anything but a letter, or before a capital. */
export class NameWords {
  term = 0;
  /** Whether the word is the first of its class. */
  startsName = true;
  /** Whether a colon or a bracket follows it, as in the utility classes "md:flex" and "top-[4px]". */
  isQualified = false;
  readonly #list: string;
  #start = 0;
  #end = 0;

  constructor(list: string) {
    this.#list = list;
  }

  get word(): string {
    return this.#list.slice(this.#start, this.#end);
  }

  next(): boolean {
    const list = this.#list;
    const { length } = list;
    let hash = NAME_SEED;
    let previous: Kind = Kind.Space;
    let start = length;
    let at = this.#end;
    this.startsName = at === 0;
    for (; at < length; at += 1) {
      const code = unitAt(list, at);
      const kind = kindOf(code);
      if (kind === Kind.Letter || (kind === Kind.Capital && previous !== Kind.Letter)) {
        if (start === length) start = at;
        hash = mix(hash, lowerCase[code]);
        previous = kind;
      } else if (start < length) break;
      else if (kind === Kind.Space) this.startsName = true;
    }
    this.#start = start;
    this.#end = at;
    const next = at < length ? unitAt(list, at) : 0;
    this.isQualified = next === COLON || (next === HYPHEN && at + 1 < length && unitAt(list, at + 1) === BRACKET);
    this.term = termOf(hash);
    return this.#start < length;
  }
}

// What a text looks like, in terms that hold in any language.

export interface Shape {
  /** The hashes of its first words, without case or numbers. In Chinese and Japanese, of each pair of characters. */
  terms: number[];
  words: number;
  digits: number;
  capitals: number;
  commas: number;
  stops: number;
  symbols: number;
  /** The kinds of its first and last characters. */
  opening: Kind;
  ending: Kind;
}

const enum Kind {
  Space = 1,
  Symbol,
  Currency,
  Ellipsis,
  Digit,
  Capital,
  Letter,
  Ideograph,
  Comma,
  Colon,
  Quote,
  Question,
  Stop,
}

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

const MOST_TERMS = 40;
const MOST_NAME_TERMS = 12;

// Filled on first sight of each character, which keeps regular expressions off the hot path.
const kinds = new Uint8Array(0x10000);
const lowerCase = new Uint16Array(0x10000);

function kindOf(code: number): Kind {
  return kinds[code] || classify(code);
}

function classify(code: number): Kind {
  const character = String.fromCharCode(code);
  lowerCase[code] = character.toLowerCase().charCodeAt(0);
  return (kinds[code] = KIND_PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? Kind.Symbol);
}

const TEXT_SEED = 0x811c9dc5 | 0;
const NAME_SEED = 0x2545f491;
const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

/** 25 bits, which the lexicon stores as five digits of base 32. */
const termOf = (hash: number): number => Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 7;

export function shapeOf(text: string): Shape {
  const terms: number[] = [];
  let [words, digits, capitals, commas, stops, symbols] = [0, 0, 0, 0, 0, 0];
  let hash = TEXT_SEED;
  for (let i = 0; i <= text.length; i += 1) {
    const code = i < text.length ? text.charCodeAt(i) : 32;
    const kind = kindOf(code);
    if (kind === Kind.Letter || kind === Kind.Capital) {
      if (kind === Kind.Capital) capitals += 1;
      hash = mix(hash, lowerCase[code]);
      continue;
    }
    if (kind === Kind.Ideograph) hash = mix(mix(TEXT_SEED, code), text.charCodeAt(i + 1));
    if (hash !== TEXT_SEED) {
      words += 1;
      if (terms.length < MOST_TERMS) terms.push(termOf(hash));
      hash = TEXT_SEED;
    }
    if (kind === Kind.Space || kind === Kind.Ideograph) continue;
    if (kind === Kind.Digit) digits += 1;
    else if (kind === Kind.Comma) commas += 1;
    else if (kind >= Kind.Question) stops += 1;
    else {
      symbols += 1;
      if (terms.length < MOST_TERMS) terms.push(termOf(mix(TEXT_SEED, kind === Kind.Currency ? 36 : code)));
    }
  }
  const ending = text.endsWith('...') ? Kind.Ellipsis : kindOf(text.charCodeAt(text.length - 1) || 32);
  return { terms, words, digits, capitals, commas, stops, symbols, opening: kindOf(text.charCodeAt(0) || 32), ending };
}

/** The hashes of the words in a class list or an id: "relatedPosts" and "related-posts_2" have the same two. */
export function nameTerms(names: string): number[] {
  const terms: number[] = [];
  let hash = NAME_SEED;
  let previous = Kind.Space;
  for (let i = 0; i <= names.length && terms.length < MOST_NAME_TERMS; i += 1) {
    const code = i < names.length ? names.charCodeAt(i) : 32;
    const kind = kindOf(code);
    const isLetter = kind === Kind.Letter || kind === Kind.Capital;
    if (hash !== NAME_SEED && (!isLetter || (kind === Kind.Capital && previous === Kind.Letter))) {
      if (!terms.includes(termOf(hash))) terms.push(termOf(hash));
      hash = NAME_SEED;
    }
    if (isLetter) hash = mix(hash, lowerCase[code]);
    previous = kind;
  }
  return terms;
}

// What a class list or an id says about the text inside its element.
import { HashTable } from '../../text/hash-table.js';
import { names } from '../html/tags.js';
import type { BlockHint } from './hints.js';
import { NameWords } from './shape.js';

class Naming {
  constructor(
    /** The hashes of its first words: "relatedPosts" and "related-posts_2" have the same two. */
    readonly terms: number[],
    readonly hint: BlockHint | undefined,
  ) {}
}

export const UNNAMED = new Naming([], undefined);

const MOST_TERMS = 12;
const USUAL_WORDS = 255;

/** Terms are gathered here and then copied, since a list that grows leaves its smaller selves behind. */
const gathered = [...new Int32Array(MOST_TERMS)];

const Sense = {
  Boilerplate: 1,
  Comments: 2,
  Suspect: 4,
  Consent: 8,
  Cookie: 16,
  Notice: 32,
  /** It names the content on its own, or as the first or the second of two words. */
  Content: 64,
  ContentFirst: 128,
  ContentSecond: 256,
  /** A class that tells of a state or of the post's topics ("has-sidebar", "tag-cookies") does not name its element. */
  Describes: 512,
  DescribesIfFirst: 1024,
  /** Every word has this, so that none has a sense of 0. */
  Any: 2048,
} as const;

type Sense = (typeof Sense)[keyof typeof Sense];

const CONTENT_FIRST = 'article entry post story main page';
const CONTENT_SECOND = 'content body text';
const CONTENT_JOINED = [...names(CONTENT_FIRST)].flatMap((first) =>
  [...names(CONTENT_SECOND)].map((second) => first + second),
);

const WORDS: [Sense, string][] = [
  [Sense.Boilerplate, 'footer navbar navigation breadcrumb breadcrumbs copyright colophon masthead'],
  [
    Sense.Comments,
    `comment comments commentlist respond disqus coment comentario comentarios commentaire commentaires commenti koment
    komentar komentarz komentarze kommentare`,
  ],
  [
    Sense.Suspect,
    `nav navi menu menus submenu topbar toolbar sidebar aside header logo banner cookie cookies ad ads adv advert
    adverts advertisement advertising sponsor sponsored promo related recommended recommendations popular trending share
    sharing sharedaddy social newsletter subscribe subscription signup login modal popup overlay pagination pager paging
    tags tagcloud byline author meta metadata caption credit credits skip toc languages disclaimer outbrain taboola
    ticker tooltip`,
  ],
  [Sense.Consent, 'consent gdpr cookiebar cookiebanner cookienotice cookielaw'],
  [Sense.Notice, 'banner bar notice notification popup law message warning dialog modal'],
  [Sense.Content, `content main ${CONTENT_JOINED.join(' ')}`],
  [Sense.ContentFirst, CONTENT_FIRST],
  [Sense.ContentSecond, CONTENT_SECOND],
  [Sense.Describes, 'has with without no not'],
  [Sense.DescribesIfFirst, 'is show hide tag category topic format type layout'],
];

const SENSES = new Map<string, number>();
for (const [sense, words] of WORDS) for (const word of names(words)) SENSES.set(word, (SENSES.get(word) ?? 0) | sense);

/** Also found inside a name that is written as one word, such as "pagefooter" or "leftsidebar". */
const SUSPECT_PARTS = /footer|sidebar|navigation|breadcrumb|navheader|(?:main|top|sub)nav|(?:main|top)menu|newsletter/;
const SHORTEST_PART = 'footer'.length;

const senseOf = (word: string): number =>
  Sense.Any |
  (SENSES.get(word) ?? 0) |
  (word.length >= SHORTEST_PART && SUSPECT_PARTS.test(word) ? Sense.Suspect : 0) |
  (word.startsWith('cookie') ? Sense.Cookie : 0);

/** Reads the names of one page, which repeats the same few lists and words many times. */
export class NameReader {
  readonly #namings = new Map<string, Naming>();
  readonly #senses = new HashTable(USUAL_WORDS);

  read(list: string): Naming {
    if (list === '') return UNNAMED;
    let naming = this.#namings.get(list);
    if (naming === undefined) this.#namings.set(list, (naming = this.#readAnew(list)));
    return naming;
  }

  #readAnew(list: string): Naming {
    let terms = 0;
    let hint: BlockHint | undefined;
    // Of the class that is being read: its number of words, the senses of its first and last, and those of all.
    let count = 0;
    let first = 0;
    let last = 0;
    let all = 0;
    const words = new NameWords(list);
    while (words.next()) {
      if (words.startsName && count > 0) {
        hint = surer(hint, hintOf(count, first, last, all));
        count = all = 0;
      }
      if (terms < MOST_TERMS && !isGathered(words.term, terms)) gathered[terms++] = words.term;
      const sense = this.#senseOf(words);
      last = words.isQualified ? Sense.Describes : sense;
      if (count === 0) first = last;
      all |= last;
      count += 1;
    }
    return new Naming(gathered.slice(0, terms), surer(hint, hintOf(count, first, last, all)));
  }

  #senseOf(words: NameWords): number {
    let sense = this.#senses.get(words.term);
    if (sense === 0) this.#senses.set(words.term, (sense = senseOf(words.word.toLowerCase())));
    return sense;
  }
}

function isGathered(term: number, count: number): boolean {
  for (let i = 0; i < count; i += 1) if (gathered[i] === term) return true;
  return false;
}

/** The hint of one class, from the senses of its words. */
function hintOf(words: number, first: number, last: number, all: number): BlockHint | undefined {
  if (all & Sense.Describes || (words > 1 && first & Sense.DescribesIfFirst)) return undefined;
  if (words === 1 && all & Sense.Content) return 'content';
  if (words === 2 && first & Sense.ContentFirst && last & Sense.ContentSecond) return 'content';
  if (all & Sense.Consent || (all & Sense.Cookie && all & Sense.Notice)) return 'notice';
  if (all & Sense.Boilerplate) return 'boilerplate';
  if (all & Sense.Comments) return 'comments';
  return all & Sense.Suspect ? 'suspect' : undefined;
}

function surer(first: BlockHint | undefined, second: BlockHint | undefined): BlockHint | undefined {
  if (first === 'content' || first === 'notice') return first;
  return second === 'content' || second === 'notice' || second === 'boilerplate' ? second : (first ?? second);
}

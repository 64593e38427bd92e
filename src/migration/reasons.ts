// Why a page goes where it does, in words.
import { SAME_ADDRESS } from '../core/migration/addresses.js';
import { SAME_TEXT } from '../core/migration/candidates.js';
import { MERGED, type Doubt, type PageMatch } from '../core/migration/match.js';
import { haveSameText, type CandidatePair } from '../core/migration/pair.js';

const DOUBTS: Record<Doubt, string> = {
  weak: 'That is too little to be sure.',
  rival: 'Another page may fit as well.',
  subject: 'But the headings name different things.',
  language: 'But it is in another language.',
  taken: 'But it is more like another old page.',
  unread: 'One of the two has no text to compare.',
};

const listed = new Intl.ListFormat('en-GB');

/** The phrase of the first figure that is reached. */
const graded = (...steps: [value: number, least: number, phrase: string][]): string[] =>
  (steps.find(([value, least]) => value >= least)?.slice(2) as string[]) ?? [];

function groundsOf(pair: CandidatePair): string {
  const { evidence, renaming } = pair;
  const { text, kept, title, address, meaning, below, home } = evidence;
  const renamed = renaming === SAME_ADDRESS ? 'the same path' : "an address that follows the site's renaming";
  const grounds = [
    ...graded([home, 1, 'the place of the home page']),
    ...graded(
      [Number(haveSameText(pair)), 1, 'the same text'],
      [text, SAME_TEXT, 'nearly the same text'],
      [kept, MERGED, 'most of the old text'],
      [text, 0.3, 'a similar text'],
      [meaning, 0.6, 'a similar meaning'],
      [text, 0.1, 'some of the same words'],
    ),
    ...graded([title, 0.99, 'the same title'], [title, 0.4, 'a similar title']),
    ...graded(
      [evidence.renaming, 0.5, renamed],
      [address, 0.99, 'the same name in its address'],
      [address, 0.4, 'a similar address'],
    ),
    ...graded([below, 0.5, "the old page's subpages below it"]),
  ];
  return grounds.length === 0 ? 'No new page is nearer.' : `The new page has ${listed.format(grounds)}.`;
}

export const reasonOf = ({ confidence, doubt, pairs }: PageMatch): string =>
  confidence === 'none'
    ? 'No new page takes its place.'
    : [groundsOf(pairs[0]), ...(doubt ? [DOUBTS[doubt]] : [])].join(' ');

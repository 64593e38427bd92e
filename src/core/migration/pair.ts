// An old page with one new page, and what speaks for them.
import { firstWhere, intersection } from '../../util/lists.js';
import { dot } from '../meaning/vectors.js';
import { renamingOf } from './addresses.js';
import type { PageTerms } from './page-terms.js';
import { cosine } from './tf-idf.js';

/** Each signal is from 0 to 1, and adds this much to a pair's score. Below 0, "no successor" is the better answer. */
const WEIGHTS = {
  text: 6,
  /** By how much its text is nearer than that of any other new page. */
  textLead: 6,
  /** The share of the old page's phrases that the new page has. */
  kept: 4,
  title: 2.5,
  address: 3,
  meaning: 1,
  meaningLead: 6,
  /** How often a sure page has followed this renaming. */
  renaming: 4,
  /** The share of the pages below the old page that are below the new one. */
  below: 7,
  /** Both are home pages. */
  home: 10,
  /** The share of the pages beside the old one that have a sure successor. */
  survival: 2,
  /** More of those are beside another candidate. */
  elsewhere: -2,
  /** Another old page fits the new page better. */
  taken: -9,
  /** The new page lacks a word of the old one's heading. */
  unnamed: -1,
  /** And the other way round too, as with two products. */
  otherSubject: -0.5,
  otherLanguage: -2,
  /** The new page is noindex, or names another as its canonical. */
  secondary: -0.5,
};

const BIAS = -4;

export type PairSignals = Record<keyof typeof WEIGHTS, number>;

export interface CandidatePair {
  from: PageTerms;
  to: PageTerms;
  renaming: string | undefined;
  evidence: PairSignals;
}

/** A shorter text's language is a guess. */
const WORDS_OF_LANGUAGE = 30;

/** So many phrases are taken as lost, as a few may be shared by chance. */
const CHANCE_PHRASES = 2;

const has = (sorted: Int32Array, term: number): boolean => sorted[firstWhere(sorted, (one) => one >= term)] === term;

const isUnnamedIn = (page: PageTerms, other: PageTerms): boolean =>
  page.subject.some((term) => !has(other.text.terms, term));

/** With the signals that the two pages give by themselves. */
export function candidateOf(from: PageTerms, to: PageTerms, areHomes: boolean): CandidatePair {
  const shared = intersection(from.phrases, to.phrases).length;
  const evidence = {
    text: cosine(from.text, to.text),
    kept: shared / (from.phrases.length + CHANCE_PHRASES),
    title: cosine(from.title, to.title),
    address: cosine(from.address, to.address),
    meaning: from.meaning && to.meaning ? Math.max(0, dot(from.meaning, to.meaning)) : 0,
    home: Number(areHomes),
    unnamed: Number(isUnnamedIn(from, to)),
    otherSubject: Number(isUnnamedIn(from, to) && isUnnamedIn(to, from)),
    otherLanguage: Number(from.lang !== to.lang && Math.min(from.words, to.words) >= WORDS_OF_LANGUAGE),
    secondary: Number(to.noindex || (to.canonical !== null && to.canonical !== to.url)),
    ...{ textLead: 0, meaningLead: 0, renaming: 0, below: 0, survival: 1 / 2, elsewhere: 0, taken: 0 },
  };
  return { from, to, evidence, renaming: renamingOf(from.place, to.place) };
}

/** To the word, apart from their templates. */
export const haveSameText = ({ from, to }: CandidatePair): boolean => from.words > 0 && from.digest === to.digest;

const SIGNALS = Object.keys(WEIGHTS) as (keyof PairSignals)[];

export const scoreOf = ({ evidence }: CandidatePair): number =>
  SIGNALS.reduce((sum, signal) => sum + WEIGHTS[signal] * evidence[signal], BIAS);

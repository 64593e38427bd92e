import { createRequire } from 'node:module';
import { detached } from '../../../util/strings.js';
import { englishStem } from './english-stem.js';
import { resourceLanguage } from './language-tag.js';

interface Stemmer {
  stem(word: string): string;
}

const require = createRequire(import.meta.url);

// Each stemmer's own file is loaded on first use: natural's index takes 0.6 s and loads database drivers.
const natural = (file: string) => (): Stemmer => require(`natural/lib/natural/stemmers/${file}.js`) as Stemmer;
const snowball = (name: string) => (): Stemmer =>
  (require('snowball-stemmers') as { newStemmer(name: string): Stemmer }).newStemmer(name);

/** The stemmer knows ș and ț only with the cedilla of older keyboards. */
function romanian(): Stemmer {
  const stemmer = snowball('romanian')();
  return { stem: (word) => stemmer.stem(word.replaceAll('ș', 'ş').replaceAll('ț', 'ţ')) };
}

const LOADERS = new Map([
  ['ar', snowball('arabic')],
  ['ca', snowball('catalan')],
  ['cs', snowball('czech')],
  ['da', snowball('danish')],
  ['de', natural('porter_stemmer_de')],
  ['es', natural('porter_stemmer_es')],
  ['eu', snowball('basque')],
  ['fa', natural('porter_stemmer_fa')],
  ['fi', snowball('finnish')],
  ['fr', natural('porter_stemmer_fr')],
  ['ga', snowball('irish')],
  ['hu', snowball('hungarian')],
  ['hy', snowball('armenian')],
  ['id', natural('indonesian/stemmer_id')],
  ['it', natural('porter_stemmer_it')],
  ['ja', natural('stemmer_ja')],
  ['nb', natural('porter_stemmer_no')],
  ['nl', natural('porter_stemmer_nl')],
  ['pt', natural('porter_stemmer_pt')],
  ['ro', romanian],
  ['ru', natural('porter_stemmer_ru')],
  ['sl', snowball('slovene')],
  ['sv', natural('porter_stemmer_sv')],
  ['ta', snowball('tamil')],
  ['tr', snowball('turkish')],
  ['uk', natural('porter_stemmer_uk')],
]);

const CACHED_STEMS = 50_000;

type Stem = (word: string) => string;

const stemmers = new Map<string, Stem>();

/** Stems lower-case words of a language. Where there is no stemmer, a word is its own stem. */
export function stemmerOf(language: string): Stem {
  if (language === 'en') return englishStem;
  const load = LOADERS.get(resourceLanguage(language));
  if (load === undefined) return (word) => word;
  const stem = stemmers.get(language) ?? cached(load());
  stemmers.set(language, stem);
  return stem;
}

function cached(stemmer: Stemmer): Stem {
  const stems = new Map<string, string>();
  return (word) => {
    let stem = stems.get(word);
    if (stem === undefined) {
      if (stems.size >= CACHED_STEMS) stems.clear();
      const copy = detached(word);
      stems.set(copy, (stem = stemmer.stem(copy) || copy));
    }
    return stem;
  };
}

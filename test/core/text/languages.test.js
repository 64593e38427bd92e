import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as stopword from 'stopword';
import { describe, expect, test } from 'vitest';
import { topKeywords } from '../../../src/core/fingerprint/keywords.js';
import { languageOf, resourceLanguage } from '../../../src/core/text/language/language-tag.js';
import { detectLanguage } from '../../../src/core/text/language/language.js';
import { stemmerOf } from '../../../src/core/text/language/stems.js';
import { splitWords } from '../../../src/core/text/words.js';

const require = createRequire(import.meta.url);

const keywords = (text, language) => topKeywords(text, splitWords(text), language, 2000).map(({ word }) => word);
const detect = (text, tag) => detectLanguage(text, splitWords(text), tag);

/** Two forms of one word. */
const INFLECTIONS = {
  ar: 'الكتاب كتاب',
  ca: 'pomes poma',
  cs: 'hrušky hruška',
  da: 'haven haver',
  de: 'Birnen Birne',
  en: 'planted planting',
  es: 'huertos huerto',
  eu: 'liburuak liburuan',
  fi: 'talossa talon',
  fr: 'poiriers poirier',
  ga: 'bhfear fear',
  hu: 'házak házban',
  hy: 'քաղաքներ քաղաքների',
  id: 'menanam ditanam',
  it: 'frutteti frutteto',
  ja: 'コンピューター コンピュータ',
  nb: 'hagene hagen',
  nl: 'tuinen tuin',
  pt: 'pereiras pereira',
  ro: 'informații informaţii',
  ru: 'груши грушами',
  sl: 'paketi paketov',
  sv: 'trädgårdar trädgården',
  ta: 'புத்தகங்கள் புத்தகம்',
  tr: 'ağaçlar ağaçların',
  uk: 'груші грушами',
};

describe('stems', () => {
  test.each(Object.entries(INFLECTIONS))('%s: %s', (language, text) => {
    expect(topKeywords(text, splitWords(text), language, 10)).toHaveLength(1);
    expect(keywords(text, 'und')).toHaveLength(2);
  });

  test('every language of natural is in that table, but Persian, whose stemmer changes nothing', () => {
    const index = readFileSync(require.resolve('natural/lib/natural/stemmers/index.js'), 'utf8');
    const codes = [...index.matchAll(/exports\.\w*Stemmer(\w*) =/g)].map(([, code]) => code || 'en');
    const languages = new Set(codes.map((code) => (code === 'No' ? 'nb' : languageOf(code))));
    expect([...languages].filter((language) => !(language in INFLECTIONS))).toEqual(['fa']);
    expect(require('natural/lib/natural/stemmers/porter_stemmer_fa.js').stem('کتابها')).toBe('کتابها');
  });

  test('every stemmer gives a stem for a word of any script', () => {
    const word = fc.string({ unit: fc.constantFrom(..."aeinsş'ıйаالկー்த水1"), minLength: 1 });
    const language = fc.constantFrom(...Object.keys(INFLECTIONS));
    fc.assert(
      fc.property(language, word, (code, text) => stemmerOf(code)(text).length > 0),
      { numRuns: 1000 },
    );
  });
});

// The name of a list is its ISO 639-3 code, with a suffix for a variety. "_123" lists digits.
const LISTS = Object.entries(stopword)
  .filter(([name, list]) => Array.isArray(list) && name !== '_123')
  .map(([name, list]) => {
    // The Lithuanian list is garbled beyond ASCII; its repair is tested below.
    const isWord = (entry) => /^\p{L}[\p{L}\p{M}]*$/u.test(entry) && !(name === 'lit' && /\P{ASCII}/u.test(entry));
    return [name, languageOf(name.slice(0, 3)), list.filter(isWord)];
  });

describe.each(LISTS)('the stop list %s', (_, language, list) => {
  test('is left out of keywords', () => {
    expect(keywords(`${list.join('\n')}\nzzyzx`, language)).toEqual(['zzyzx']);
    expect(keywords(list.join('\n'), 'und').length).toBeGreaterThan(10);
  });

  test('is detected as its language', () => {
    expect(resourceLanguage(detect(list.join(' ')))).toBe(language);
  });
});

describe('stop words', () => {
  test.each([
    ['Greek accents, capitals and final sigma', 'el', 'Αυτός ΕΊΝΑΙ ο κήπος της', ['κήπος']],
    ['Lithuanian letters', 'lt', 'Galbūt dėl sodo, tačiau', ['sodo']],
    ['Romanian commas and cedillas', 'ro', 'și şi livadă', ['livadă']],
    ['Russian ё', 'ru', 'ещё еще сад', ['сад']],
    ['Arabic vowel signs', 'ar', 'مِنْ فِي بستان', ['بستان']],
    ['Hebrew points', 'he', 'שֶׁל פרדס', ['פרדס']],
    ['Persian typed on an Arabic keyboard', 'fa', 'اين يك باغ است', ['باغ']],
    ['Urdu', 'ur', 'یہ گاؤں کا باغ ہے', ['باغ', 'گاؤں']],
    ['Turkish capitals', 'tr', 'BAHÇE İÇİN', ['bahçe']],
    ['decomposed letters', 'de', 'für Obst'.normalize('NFD'), ['obst']],
    ['Vietnamese tones, which tell words apart', 'vi', 'cần cân', ['cân']],
    ['Korean particles', 'ko', '과수원에서 과수원을 그리고 국가', ['과수원', '국가']],
    ['Nynorsk', 'nn', 'ikkje ein hage', ['hage']],
    ['Bosnian', 'bs', 'ali je voćnjak', ['voćnjak']],
    ['an untranslated part', 'de', 'Obst: the pears of the hill and the pears', ['pears', 'hill', 'obst']],
  ])('%s', (_, language, text, expected) => expect(keywords(text, language)).toEqual(expected));
});

describe('scripts without spaces', () => {
  test.each([
    ['zh', '我们的果园在山上，果园没有水。', '果园', ['我们', '的', '没有']],
    ['zh', '我們的學校在山上，學校沒有水。', '學校', ['我們', '沒有']],
    [
      'ja',
      'ディストリビューションを選びました。ディストリビューションは変えません。',
      'ディストリビューション',
      ['した', 'せん'],
    ],
    ['th', 'น้ำในสวนและน้ำของหมู่บ้าน', 'น้ำ', ['และ', 'ของ', 'ใน']],
  ])('%s: %s', (language, text, first, absent) => {
    const found = keywords(text, language);
    expect([found[0], found.filter((word) => absent.includes(word))]).toEqual([first, []]);
  });
});

describe('detection', () => {
  const BASQUE =
    'Mendiko baratzea herriko zaharrenak jaio baino lehen landatu zuten, eta zuhaitz gehienek oraindik ere fruitua ematen dute, baina udazkenean ez da eskolarik izaten egun batez.';
  const WELSH =
    'Plannwyd y berllan ar y bryn gyda gellyg cyn i neb sydd yn byw yn y pentref gael ei eni, ac mae llawer o goed yn dal i ddwyn ffrwyth bob hydref.';
  const UKRAINIAN =
    'Старий грушевий сад посадили задовго перед народженням найстарших мешканців села, більшість дерев щоосені досі приносить стиглі солодкі плоди, школярі допомагають збирати врожай.';
  const MALAY =
    'Dusun di atas bukit itu ditanam sebelum penduduk kampung dilahirkan, dan kerajaan berkata bahawa ia perlu dijaga kerana pokok-pokok tersebut masih berbuah, iaitu selepas musim hujan.';

  test('finds a language that franc lacks by its stop words', () => expect(detect(BASQUE)).toBe('eu'));
  test('keeps the tag of a language that nothing here can tell', () => expect(detect(WELSH, 'cy')).toBe('cy'));
  test('tells Malay by the code of its stop list', () => expect(detect(MALAY, 'ms-MY')).toBe('ms'));

  test.each(['ua', 'cy', 'eu'])('overrules the tag %s on a text in another script', (tag) => {
    expect(detect(UKRAINIAN, tag)).toBe('uk');
  });
});

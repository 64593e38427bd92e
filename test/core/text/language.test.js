import { expect, test } from 'vitest';
import { detectLanguage } from '../../../src/core/text/language/language.js';
import { splitWords } from '../../../src/core/text/words.js';
import { ORCHARD } from '../../support/texts.js';

const detect = (text, tag) => detectLanguage(text, splitWords(text), tag);

const SAMPLES = {
  en: ORCHARD.join(' '),
  de: 'Der Obstgarten auf dem Hügel wurde mit Birnen bepflanzt, bevor die ältesten Leute im Dorf geboren waren, und die meisten Bäume tragen noch immer Früchte.',
  fr: 'Le verger de la colline a été planté de poiriers avant la naissance des plus anciens du village, et la plupart des arbres donnent encore des fruits.',
  es: 'El huerto de la colina se plantó con perales antes de que nacieran los más viejos del pueblo, y la mayoría de los árboles todavía dan fruta cada otoño.',
  pt: 'O pomar da colina foi plantado com pereiras antes de terem nascido os mais velhos da aldeia, e a maioria das árvores ainda dá frutos todos os outonos.',
  tr: 'Tepedeki meyve bahçesine köyün en yaşlıları doğmadan önce armut dikilmiş ve ağaçların çoğu bugün hâlâ her sonbaharda meyve veriyor, bu yüzden okul bir gün için kapanıyor.',
  ru: 'Сад на холме засадили грушами ещё до того, как родились самые старые жители деревни, и большинство деревьев до сих пор каждую осень приносит плоды.',
  zh: '山上的果园在村里最年长的人出生以前就种上了梨树，我们用 Raspberry Pi 和 PostgreSQL database 记录每一棵树的收成。',
  ja: '丘の果樹園には村の最年長者が生まれる前から梨が植えられていて、ほとんどの木は今でも実をつけます。',
};

test.each(Object.entries(SAMPLES))('finds %s without a tag, and against a wrong one', (language, text) => {
  expect([detect(text), detect(text, 'fi'), detect(text, 'en-GB')]).toEqual([language, language, language]);
});

test('believes the tag of a text too short to tell', () => {
  expect(detect('Kontakt', 'de_AT')).toBe('de');
});

test('says so when it cannot tell', () => {
  expect([detect(''), detect('12 34', '{{lang}}')]).toEqual(['und', 'und']);
});

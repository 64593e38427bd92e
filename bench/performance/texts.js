// Made-up English prose with the statistics that an index and a compressor feel.

const VOCABULARY = 200_000;

const COMMONEST = `the of and to a in is that for it as was with be by on not he this are or his from at which but have
  an had they you were their one all we can her has there been if more when will would who so no she other its may these
  what them than some him time into only do such could new about two then first any my like our over also after most made
  many before must through back years where much your way well down should because each just those people how too little
  good very make world still own see work long here get both between life being under never day same another know while
  last might great old year off come since against go came right used take three`.split(/\s+/);

const ONSETS = 'b c d f g h l m n p r s t v w br ch cl cr dr fl gr pl pr sh sp st th tr'.split(' ');
const RHYMES = 'a e i o u an ar at en er es in it on or ul am el ic il os un ea ou'.split(' ');
const ENDINGS = ['', '', '', '', '', 's', 's', 'ed', 'ing', 'ly', 'er', 'tion'];

export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const below = (random, bound) => Math.floor(random() * bound);
const pick = (random, items) => items[below(random, items.length)];

/** Rarer words are longer. A text comes to about 6.5 bytes a word, as written English does. */
function madeUpWord(rank) {
  const random = randomFrom(-rank);
  const syllables = rank < 2500 ? 1 : rank < 100_000 ? 2 : 3;
  return (
    Array.from({ length: syllables }, () => pick(random, ONSETS) + pick(random, RHYMES)).join('') +
    pick(random, ENDINGS)
  );
}

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => COMMONEST[rank] ?? madeUpWord(rank));

/** By Zipf's law: a word's frequency is inverse to its rank. */
export const anyWord = (random) => WORDS[Math.floor((VOCABULARY + 1) ** random()) - 1];

const TOPIC_WORDS = 25;
const TOPIC_SHARE = 0.15;

/** Paragraphs of about so many words in all. A text keeps coming back to a few words of its own. */
export function prose(random, words) {
  const topic = Array.from({ length: TOPIC_WORDS }, () => WORDS[Math.floor(200 * 500 ** random())]);
  const paragraphs = [];
  for (let left = words; left > 0;) {
    let paragraph = '';
    for (let sentences = 2 + below(random, 4); sentences > 0 && left > 0; sentences -= 1) {
      const length = 6 + below(random, 13) + below(random, 13);
      let sentence = '';
      for (let i = 0; i < length; i += 1) {
        const word = random() < TOPIC_SHARE ? topic[Math.floor(TOPIC_WORDS * random() ** 2)] : anyWord(random);
        sentence += i === 0 ? word[0].toUpperCase() + word.slice(1) : `${random() < 0.05 ? ',' : ''} ${word}`;
      }
      paragraph += `${paragraph && ' '}${sentence}.`;
      left -= length;
    }
    paragraphs.push(paragraph);
  }
  return paragraphs;
}

/** With this share of the words replaced. */
export const edited = (random, paragraphs, share) =>
  paragraphs.map((paragraph) => paragraph.replace(/\w+/g, (word) => (random() < share ? anyWord(random) : word)));

/** A Korean noun's particle. Two syllables must remain, since many short nouns end like a particle. */
const KOREAN_PARTICLE = /(?<=..)(?:에서는|에서|에게|에는|으로|부터|까지|[은는이가을를의에와과로])$/u;

/** "l'hiver" gives "hiver", "board's" gives "board", "Ankara'da" gives "ankara", and "과수원에서" gives "과수원". */
export function withoutClitics(word: string, language: string, isStopWord: (word: string) => boolean): string {
  if (language === 'ko') return word.replace(KOREAN_PARTICLE, '');
  const apostrophe = word.indexOf("'");
  if (apostrophe < 0) return word;
  const [before, after] = [word.slice(0, apostrophe), word.slice(apostrophe + 1)];
  if (language === 'tr' || (language === 'en' && after.length <= 2)) return before;
  const elides = ['ca', 'fr', 'ga', 'it'].includes(language);
  return elides && (before.length <= 2 || isStopWord(before)) ? after : word;
}

export const UNKNOWN_LANGUAGE = 'und';

/** Varieties that share one stemmer and one list of stop words. */
const SAME_LANGUAGE = new Map([
  ['bs', 'hr'],
  // The stopword package's Kurdish is Sorani.
  ['ckb', 'ku'],
  ['nn', 'nb'],
  ['no', 'nb'],
  ['sr', 'hr'],
  ['yue', 'zh'],
]);

/** The shortest code for the language of a tag: "pt-BR", "pt_BR" and "por" all give "pt". */
export function languageOf(tag: string): string | undefined {
  const code = /^[a-z]{2,3}(?![a-z])/i.exec(tag.trim())?.[0];
  const language = code && shortened(code.toLowerCase());
  // franc's code for Malay, which Intl does not shorten.
  if (language === 'zlm') return 'ms';
  return language === UNKNOWN_LANGUAGE ? undefined : language;
}

/** The code under which a language's stemmer and stop words are kept. */
export const resourceLanguage = (language: string): string => SAME_LANGUAGE.get(language) ?? language;

/** Intl is slow, and a trigram guess asks for dozens of codes. There are fewer than 20,000 in all. */
const shortCodes = new Map<string, string>();

function shortened(code: string): string {
  const short = shortCodes.get(code) ?? Intl.getCanonicalLocales(code)[0].split('-')[0];
  shortCodes.set(code, short);
  return short;
}

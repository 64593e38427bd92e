// What an address says of the language or the region that its page is for.
import { parse } from 'tldts';
import { languageOf, resourceLanguage, UNKNOWN_LANGUAGE } from '../../text/language-tag.js';
import { plainPath } from './spelling.js';

const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
const regionNames = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });

const TAG = /^([a-z]{2}|usa)(?:[-_]([a-z]{2}|[a-z]{4}|\d{3}))?$/;
const IN_FILE_NAME = /\.([a-z]{2}(?:[-_][a-z]{2})?)(?:\.php)?$/;
const IN_QUERY = /^(?:lang(?:uage)?|locale|hl|country|region)$/i;

/** Google takes these for no country. */
const GENERIC_SUFFIX = /^(?:ad|ai|as|bz|cc|cd|co|dj|eu|fm|io|la|me|ms|nu|sc|sr|su|tk|tv|ws)$/;

/** A bare code can be both: `ca` is Catalan and Canada. */
interface Audience {
  language?: string;
  region?: string;
}

export interface Edition extends Audience {
  /** Equal for the editions of a page. */
  key: string;
  /** All that names its audience; empty if nothing does. */
  code: string;
}

const regionOf = (code: string): string | undefined => {
  const region = code.slice(0, 2).toUpperCase();
  return regionNames.of(region) === undefined ? undefined : region;
};

function audienceOf(code: string): Audience | undefined {
  const [, first, second] = TAG.exec(code.toLowerCase()) ?? [];
  if (first === undefined) return undefined;
  const language = first.length === 2 && languageNames.of(first) !== undefined ? first : undefined;
  if (second === undefined) return (language ?? regionOf(first)) ? { language, region: regionOf(first) } : undefined;
  // Some sites put the region first.
  return language === undefined
    ? regionOf(first) && second.length === 2
      ? { language: second }
      : undefined
    : { language };
}

export function editionOf(url: string): Edition {
  const { hostname, port, pathname, searchParams } = new URL(url);
  const { subdomain, domainWithoutSuffix, publicSuffix } = parse(hostname, { allowPrivateDomains: true });
  const country = publicSuffix?.split('.').at(-1) ?? '';
  const codes = country.length === 2 && !GENERIC_SUFFIX.test(country) ? [`.${country}`] : [];
  let audience: Audience = { region: codes.length === 0 ? undefined : regionOf(country) };
  const isCode = (part: string): boolean => {
    const named = audienceOf(part);
    if (named !== undefined) [audience, codes[codes.length]] = [named, part.toLowerCase()];
    return named !== undefined;
  };
  const labels = (subdomain ?? '').split('.').filter((label) => !['', 'www'].includes(label) && !isCode(label));
  const path = plainPath(pathname).replace(IN_FILE_NAME, (end, code: string) => (isCode(code) ? '' : end));
  const parts = plainPath(path).split('/');
  // The last part is a page's name, unless it is the edition's home page.
  const folders = parts.filter(
    (part, i) => (i === parts.length - 1 && i > 1 && !/\/$|index/.test(pathname)) || !isCode(part),
  );
  const query = [...searchParams].filter(([name, value]) => !IN_QUERY.test(name) || !isCode(value));
  const key = JSON.stringify([labels, domainWithoutSuffix ?? hostname, port, folders, query]);
  return { key, code: codes.join(' '), ...audience };
}

const isSameLanguage = (a: string, b: string): boolean => resourceLanguage(languageOf(a) ?? a) === resourceLanguage(b);

const languageIn = (region: string): string => new Intl.Locale('und', { region }).maximize().language;

/**
 * Whether a text is in its edition's language. It is `unknown` where the code may name a country in which the text's
 * language is read too, as with English under `/in/`.
 */
export function languageFit({ language, region }: Edition, lang: string): 'own' | 'unknown' | 'foreign' {
  const spoken = [language, region && languageIn(region)].flatMap((one) => one ?? []);
  if (lang === UNKNOWN_LANGUAGE || spoken.length === 0 || spoken.some((one) => isSameLanguage(one, lang))) return 'own';
  return language !== undefined && spoken.every((one) => one === language) ? 'foreign' : 'unknown';
}

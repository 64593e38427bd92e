// What an address says of the language or the region that its page is for.
import { once, oncePerString } from '../../../util/once.js';
import { hostOf, pathOf } from '../../../util/url.js';
import { isLanguage } from '../../template/site.js';
import { languageOf, resourceLanguage, UNKNOWN_LANGUAGE } from '../../text/language/language-tag.js';
import { hostIn } from './roots.js';
import { plainPath } from './spelling.js';
import { choosingParameters } from './views.js';

const regionNames = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });

const TAG = /^([a-z]{2}|usa)(?:[-_]([a-z]{2}|[a-z]{4}|\d{3}))?$/i;
const IN_FILE_NAME = /\.([a-z]{2}(?:[-_][a-z]{2})?)(?:\.php)?$/;
const IN_QUERY = /^(?:lang(?:uage)?|locale|hl|country|region)=(.*)/i;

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
  /** All that names its audience, in lower case. */
  codes: string[];
}

function regionOf(code: string): string | undefined {
  const region = code.slice(0, 2).toUpperCase();
  return regionNames.of(region) === undefined ? undefined : region;
}

/** By their English names, as folders have them: `united-kingdom`. */
const regionsByName = once(() => {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const regions = letters.flatMap((first) => letters.flatMap((second) => regionOf(first + second) ?? []));
  return new Map(regions.map((region) => [regionNames.of(region)?.toLowerCase().replaceAll(' ', '-'), region]));
});

/** A leading dot marks the ending of a domain. */
const audienceOf = oncePerString((code): Audience | undefined => {
  if (code.startsWith('.')) return { region: regionOf(code.slice(1)) };
  if (regionsByName().has(code)) return { region: regionsByName().get(code) };
  const [, first, second] = TAG.exec(code.toLowerCase()) ?? [];
  const [language, region] = [first.length === 2 && isLanguage(first) ? first : undefined, regionOf(first)];
  if (second === undefined) return (language ?? region) === undefined ? undefined : { language, region };
  if (language !== undefined) return { language };
  // Some sites put the region first.
  return region !== undefined && second.length === 2 && isLanguage(second) ? { language: second } : undefined;
});

export function editionOf(url: string): Edition {
  const { owner, labels, suffix } = hostIn(url);
  const country = /(?:^|\.)([a-z]{2})$/.exec(suffix)?.[1];
  const codes = country === undefined || GENERIC_SUFFIX.test(country) ? [] : [`.${country}`];
  const takesCode = (part = ''): boolean =>
    (TAG.test(part) || regionsByName().has(part)) &&
    audienceOf(part) !== undefined &&
    codes.push(part.toLowerCase()) > 0;
  const host = labels.filter((label) => label !== 'www' && !takesCode(label));
  const path = plainPath(pathOf(url)).replace(IN_FILE_NAME, (end, code: string) => (takesCode(code) ? '' : end));
  const parts = plainPath(path).split('/');
  // Below the top, a last part with no slash after it is a page's name, such as `/cameras/hd`.
  const name = parts.length > 2 && !/\/(?:index\.[^/]+)?$/.test(pathOf(url)) ? parts.pop() : '';
  const folders = parts.filter((part) => !takesCode(part));
  const query = choosingParameters(url).filter((parameter) => !takesCode(IN_QUERY.exec(parameter)?.[1]));
  const key = [...host, owner, /:\d+$/.exec(hostOf(url)), ...folders, name, ...query].filter(Boolean).join('/');
  return { key, codes, ...(codes.length > 0 && audienceOf(codes[codes.length - 1])) };
}

const isSameLanguage = (a: string, b: string): boolean => resourceLanguage(languageOf(a) ?? a) === resourceLanguage(b);

const languageIn = oncePerString((region) => new Intl.Locale('und', { region }).maximize().language);

/**
 * Whether a text is in its edition's language. It is `unknown` where the code may name a country in which the text's
 * language is read too, as with English under `/in/`.
 */
export function languageFit({ language, region }: Edition, lang: string): 'own' | 'unknown' | 'foreign' {
  if (language === undefined) return 'own';
  const spoken = [language, region && languageIn(region)].flatMap((one) => one ?? []);
  if (lang === UNKNOWN_LANGUAGE || spoken.some((one) => isSameLanguage(one, lang))) return 'own';
  return spoken.every((one) => one === language) ? 'foreign' : 'unknown';
}

// The codes that Google takes: an ISO 639-1 language, perhaps an ISO 15924 script, perhaps an ISO 3166-1 alpha-2 region.
import { once } from '../../../util/once.js';

const CODE = /^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$/;

/** Intl names these too, but ISO 3166-1 only reserves them or leaves them to users. */
const UNASSIGNED = /^(?:ac|cp|cq|dg|ea|eu|ez|ic|q[m-z]|ta|un|x.|zz)$/;

/** Intl still knows the codes that ISO 639-1 has withdrawn. */
const WITHDRAWN = /^(?:in|iw|ji|jw|mo|sh)$/;

const namer = (type: Intl.DisplayNamesType): (() => Intl.DisplayNames) =>
  once(() => new Intl.DisplayNames('en', { type, fallback: 'none' }));
const [languages, scripts, regions] = [namer('language'), namer('script'), namer('region')];

const isLanguage = (code: string): boolean => !WITHDRAWN.test(code) && languages().of(code) !== undefined;
const isScript = (code: string): boolean => scripts().of(code[0].toUpperCase() + code.slice(1)) !== undefined;

/** Intl replaces a former or informal code, such as UK, with the present one. */
const isRegion = (code: string, region = code.toUpperCase()): boolean =>
  !UNASSIGNED.test(code) && regions().of(region) !== undefined && new Intl.Locale(`und-${code}`).region === region;

/** Intl is slow, and a site repeats its few codes on every page. Only valid codes are kept, which bounds it. */
const valid = new Set(['x-default']);

export function isValidCode(written: string): boolean {
  const code = written.toLowerCase();
  if (valid.has(code)) return true;
  const [, language, script, region] = CODE.exec(code) ?? [];
  if (!language || !isLanguage(language) || (script && !isScript(script)) || (region && !isRegion(region)))
    return false;
  if (!script) valid.add(code);
  return true;
}

/** The code that was evidently meant by one that is not valid. */
export function suggestedCode(written: string): string | undefined {
  const parts = written.toLowerCase().split(/[-_ ]+/);
  if (parts.at(-1) === 'default') return 'x-default';
  const [first, last] = [parts[0], parts[parts.length - 1]];
  const guesses = [
    () => localeOf(parts.join('-')),
    () => localeOf(parts.slice(0, 2).join('-')),
    () => localeOf(parts.toReversed().join('-')),
    // A region that Google does not take, such as 419, leaves the language.
    () => localeOf(first),
    // A country in the place of its language, as in "us" and "jp-JP".
    () => localeOf(`${new Intl.Locale(`und-${first}`).maximize().language}-${last}`, isRegion(first)),
  ];
  for (const guess of guesses) {
    try {
      const code = guess();
      if (isValidCode(code)) return code;
    } catch {
      // It is not even well-formed.
    }
  }
  return undefined;
}

const localeOf = (tag: string, isPlausible = true): string => (isPlausible ? new Intl.Locale(tag).baseName : '');

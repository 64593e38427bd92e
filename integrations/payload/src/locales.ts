import { isRecord, type Payload } from './host.js';

/** Undefined on a site without localisation. */
export type Locale = string | undefined;

/** The default one is first. */
export function localesOf({ config: { localization } }: Payload): Locale[] {
  return localization ? [...new Set([localization.defaultLocale, ...localization.localeCodes])] : [undefined];
}

/** One locale of what was written with `locale: 'all'`, where a localised value is an object by locale. */
export function inLocale(value: unknown, locale: string, locales: Locale[]): unknown {
  if (Array.isArray(value)) return value.map((item) => inLocale(item, locale, locales));
  if (!isRecord(value)) return value;
  const names = Object.keys(value);
  if (names.length > 0 && names.every((name) => locales.includes(name))) return value[locale];
  return Object.fromEntries(names.map((name) => [name, inLocale(value[name], locale, locales)]));
}

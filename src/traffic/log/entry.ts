import { orEmpty, percentEscaped } from './request.js';

/** The object on a line of a JSON log. */
export type JsonEntry = Partial<Record<string, unknown>>;

export const isEntry = (value: unknown): value is JsonEntry => typeof value === 'object' && value !== null;

export function entryOf(text: string): JsonEntry | undefined {
  // Without escape=json, nginx writes \xHH, which JSON does not have.
  const json = text.includes('\\x') ? text.replace(/\\\\|\\x[\da-f]{2}/gi, asJson) : text;
  try {
    const value: unknown = JSON.parse(json);
    return isEntry(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

const asJson = (escape: string): string => (escape === '\\\\' ? escape : percentEscaped(escape));

/** The first of these that has a value. Empty if one is there without a value. */
export function valueOf(entry: JsonEntry, keys: string[]): string | undefined {
  let found: string | undefined;
  for (const key of keys) {
    const value = entry[key];
    if (typeof value === 'string' || typeof value === 'number') found = orEmpty(String(value));
    if (found) break;
  }
  return found;
}

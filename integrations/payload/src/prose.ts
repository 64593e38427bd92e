import { blocksOf, isRecord, recordsIn, type Doc, type Field } from './host.js';
import { lexicalLines, linesOf } from './lexical.js';

/** By Payload's conventions and those of its plugins, these hold no part of a page's text. */
const NOT_PROSE = new Set(['slug', 'meta', 'breadcrumbs', 'url', 'href']);
const NEVER_PROSE = /^(?:id|blockName|pageprint|_.*)$/;

interface Reading {
  /** The blocks that fields may name by slug. */
  blocks: Field[];
  /** The paths to read. Without them, all that looks public. */
  paths: string[] | undefined;
  titleField: string;
  /** Leaves out what all the locales share. */
  onlyLocalised: boolean;
}

function looksPublic({ name = '', hidden, virtual, access, admin }: Field): boolean {
  const { position, hidden: isUnseen } = isRecord(admin) ? admin : ({} as Doc);
  return !NOT_PROSE.has(name) && !hidden && !virtual && !isUnseen && position !== 'sidebar' && !access?.read;
}

function isWanted(field: Field, path: string, { paths, titleField }: Reading): boolean {
  if (NEVER_PROSE.test(field.name ?? '')) return false;
  if (paths?.some((wanted) => `${wanted}.`.startsWith(`${path}.`))) return true;
  const isInside = paths?.some((wanted) => path.startsWith(`${wanted}.`)) ?? path !== titleField;
  return isInside && looksPublic(field);
}

function linesOfField(field: Field, parent: Doc, prefix: string, reading: Reading): string[] {
  const children = field.tabs ?? field.fields ?? [];
  // Rows, collapsibles and tabs without a name arrange the form, and add no level to the data.
  if (field.name === undefined) return proseOf(children, parent, reading, prefix);
  const path = prefix + field.name;
  if (!isWanted(field, path, reading)) return [];
  const value = parent[field.name];
  const inner = field.localized ? { ...reading, onlyLocalised: false } : reading;
  if (field.type === 'blocks') {
    const blocks = blocksOf(field, reading.blocks);
    const fieldsOf = (row: Doc): Field[] => blocks.find(({ slug }) => slug === row.blockType)?.fields ?? [];
    return recordsIn(value).flatMap((row) => proseOf(fieldsOf(row), row, inner, `${path}.`));
  }
  if (children.length > 0) return recordsIn([value].flat()).flatMap((row) => proseOf(children, row, inner, `${path}.`));
  if (inner.onlyLocalised) return [];
  if (field.type === 'richText') return lexicalLines(value);
  const isText = field.type === 'text' || field.type === 'textarea' || reading.paths?.includes(path);
  return isText ? [value].flat().flatMap((text) => (typeof text === 'string' ? linesOf(text) : [])) : [];
}

/** The lines of a document in one locale, in the order of its fields. */
export const proseOf = (fields: Field[], doc: Doc, reading: Reading, prefix = ''): string[] =>
  fields.flatMap((field) => linesOfField(field, doc, prefix, reading));

/** The path of every field, to tell a mistyped one. */
export const pathsOf = (fields: Field[], shared: Field[], depth: number, prefix = ''): string[] =>
  fields.flatMap((field) => {
    const children = field.tabs ?? field.fields ?? blocksOf(field, shared);
    if (field.name === undefined) return pathsOf(children, shared, depth, prefix);
    const path = prefix + field.name;
    // A block may hold itself.
    return [path, ...(depth > 1 ? pathsOf(children, shared, depth - 1, `${path}.`) : [])];
  });

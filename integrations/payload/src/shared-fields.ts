import { blocksOf, isRecord, recordsIn, type Doc, type Field } from './host.js';

function sharedValue(field: Field, stored: unknown, written: unknown, blocks: Field[]): unknown {
  if (field.localized) return stored;
  if (field.type !== 'array' && field.type !== 'blocks') {
    const isGroup = field.fields !== undefined && isRecord(written);
    return isGroup ? withShared(field.fields ?? [], isRecord(stored) ? stored : {}, written, blocks) : written;
  }
  return recordsIn(written).map((row) => {
    const fields = field.fields ?? blocksOf(field, blocks).find(({ slug }) => slug === row.blockType)?.fields ?? [];
    return withShared(fields, recordsIn(stored).find(({ id }) => id === row.id) ?? {}, row, blocks);
  });
}

const flattened = (fields: Field[]): Field[] =>
  fields.flatMap((field) => (field.name === undefined ? flattened(field.tabs ?? field.fields ?? []) : field));

/** What a write in one locale makes of another: localised fields stay as `stored`, and the rest are as `written`. */
export function withShared(fields: Field[], stored: Doc, written: Doc, blocks: Field[]): Doc {
  const doc = { ...written };
  for (const field of flattened(fields)) {
    const { name = '' } = field;
    doc[name] = sharedValue(field, stored[name], written[name], blocks);
  }
  return doc;
}

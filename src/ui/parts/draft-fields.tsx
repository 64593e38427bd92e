import { extname } from 'node:path';
import type { PageInput } from '../../client/inputs.js';
import { refuseBinary } from '../../contract/limits.js';
import { decodePage, type Format } from '../../core/extract/decode.js';
import { formatOfFile, formatOfText } from '../../core/extract/format.js';
import { typedUrl } from '../../util/typed-url.js';
import { invalid, type Sent } from '../sent.js';
import type { Part } from './basics.js';
import { Input, TextArea } from './forms.js';

export interface Draft {
  content: string;
  format: Format;
  /** The format, if the visitor named it. */
  chosen?: string;
  url?: string;
}

export const DraftFields = ({ value, rows }: { value?: string; rows: number }): Part => (
  <>
    <TextArea
      name="text"
      label="The text or its HTML"
      value={value}
      rows={rows}
      placeholder="Paste it here, or drop a file."
    />
    <Input name="file" label="Or a file" type="file" />
  </>
);

/** A file counts before the pasted text. */
export async function draftOf(sent: Sent, field = 'text'): Promise<Draft> {
  const [file, chosen, address] = [await sent.file('file'), sent.text('format'), sent.text('url')];
  const told = file
    ? formatOfFile(extname(file.name).slice(1).toLowerCase(), file.bytes)
    : formatOfText(sent.typed(field));
  const format = chosen === 'html' || chosen === 'text' ? chosen : told;
  const content = file ? decodePage(file.bytes, format) : sent.typed(field);
  if (content.trim() === '') throw invalid(file ? 'file' : field, file ? 'it is empty' : 'paste a text here');
  refuseBinary(content, file ? 'file: it' : `${field}: it`);
  return { content, format, chosen, url: address && (typedUrl(address)?.href ?? address) };
}

export const pageInputOf = ({ content, format, url }: Draft): PageInput =>
  format === 'html' ? { html: content, url } : { text: content, url };

import { extname } from 'node:path';
import type { PageInput } from '../../client/inputs.js';
import { refuseBinary, refuseLargeDocument } from '../../contract/limits.js';
import { pageContentOf, formatOfDraft, formatOfFile, type FileFormat } from '../../core/extract/format.js';
import { typedUrl } from '../../util/typed-url.js';
import { invalid, type Sent } from '../sent.js';
import type { Part } from './basics.js';
import { Input, TextArea } from './forms.js';

export interface Draft {
  content: string;
  format: FileFormat;
  /** The format, if the visitor named it. */
  chosen?: string;
  url?: string;
}

export const DraftFile = ({ name, label }: { name: string; label: string }): Part => (
  <Input name={name} label={label} type="file" hint="Word, PDF, Markdown, HTML or plain text." />
);

export const DraftFields = ({ value, rows }: { value?: string; rows: number }): Part => (
  <>
    <TextArea
      name="text"
      label="The text or its HTML"
      value={value}
      rows={rows}
      placeholder="Paste it here, or drop a file."
    />
    <DraftFile name="file" label="Or a file" />
  </>
);

/** A file counts before the pasted text. */
export async function draftOf(sent: Sent, field = 'text', fileField = 'file'): Promise<Draft> {
  const [file, chosen, address] = [await sent.file(fileField), sent.text('format'), sent.text('url')];
  const told = file
    ? formatOfFile(extname(file.name).slice(1).toLowerCase(), file.bytes)
    : formatOfDraft(sent.typed(field));
  const isChosen = chosen === 'html' || chosen === 'text' || chosen === 'markdown';
  const format = isChosen && told !== 'documentBase64' ? chosen : told;
  if (file && format === 'documentBase64') refuseLargeDocument(file.bytes, `${fileField}: it`);
  const content = file ? (pageContentOf(file.bytes, format)[format] ?? '') : sent.typed(field);
  if (content.trim() === '') throw invalid(file ? fileField : field, file ? 'it is empty' : 'paste a text here');
  refuseBinary(content, `${file ? fileField : field}: it`);
  return { content, format, chosen, url: address && (typedUrl(address)?.href ?? address) };
}

/** What a form can hold of it: of a PDF or a Word file, the text that was read. */
export const editable = (draft: Draft, { text }: { text: string }): Draft =>
  draft.format === 'documentBase64' ? { ...draft, content: text, format: 'text' } : draft;

export const pageInputOf = ({ content, format, url }: Draft): PageInput => ({
  ...({ [format]: content } as unknown as PageInput),
  url,
});

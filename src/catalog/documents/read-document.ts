// A document becomes a page of text as it comes in, and only that is analysed and stored.
import { refuseBinary } from '../../contract/limits.js';
import type { Page } from '../../contract/page.js';
import { Problem, type ProblemCode } from '../../contract/problem.js';
import { READ_LIMIT_BYTES } from '../../core/extract/extract.js';
import type { IndexingHeaders } from '../../core/extract/indexing/indexing.js';
import { LONGEST_DESCRIPTION, LONGEST_TITLE } from '../../core/extract/metadata.js';
import type { PageSource } from '../../core/fingerprint/analysis.js';
import { MOST_PDF_PAGES, binaryKindOf, type DocumentFault } from '../../formats/documents/document.js';
import { firstBytes, firstCharacters } from '../../util/strings.js';
import type { DocumentSource } from './reader-entry.js';
import { DocumentReaders } from './readers.js';

const [MOST_MIB, MOST_SECONDS] = [768, 120];
const LIMITS = { bytes: MOST_MIB * 1024 * 1024, ms: MOST_SECONDS * 1000 };

/** A draft queues behind no scan or batch. */
const READERS = { quick: new DocumentReaders(LIMITS), bulk: new DocumentReaders(LIMITS) };

type Queue = keyof typeof READERS;

const NAMES = { pdf: 'The PDF', docx: 'The Word file', markdown: 'The Markdown' };

const FAULTS: Record<DocumentFault, [ProblemCode, string]> = {
  unknown: ['unsupported_media_type', 'is neither a PDF nor a Word file (.docx).'],
  old: ['unsupported_media_type', 'is in the format of Office 97 to 2003, such as .doc. Save it as .docx or PDF.'],
  locked: ['document_locked', 'is locked with a password. Save a copy without one.'],
  damaged: ['document_damaged', 'is damaged or incomplete, and cannot be read.'],
  textless: ['document_without_text', 'has no text. If it is a scan or holds only pictures, run it through OCR first.'],
  pages: ['too_large', `has over ${MOST_PDF_PAGES.toLocaleString('en')} pages. Split it.`],
  memory: ['too_large', `is too large once it is unpacked: reading it takes over ${MOST_MIB} MiB.`],
  time: ['too_costly', `takes over ${MOST_SECONDS} seconds to read.`],
};

const problemOf = (name: string, fault: DocumentFault): Problem =>
  new Problem(FAULTS[fault][0], `${name} ${FAULTS[fault][1]}`);

function binarySource(content: Uint8Array): DocumentSource {
  const kind = binaryKindOf(content) ?? 'unknown';
  if (kind !== 'pdf' && kind !== 'docx') throw problemOf('The file', kind);
  return { format: kind, content };
}

async function read(source: DocumentSource, queue: Queue): Promise<PageSource> {
  const reading = await READERS[queue].read(source);
  if ('fault' in reading) throw problemOf(NAMES[source.format], reading.fault);
  const { text, title, description } = reading;
  // Markdown without words is an empty text, as of a section's index page. A scan only seems empty.
  if (source.format !== 'markdown' && !/[\p{L}\p{N}]/u.test(text)) throw problemOf(NAMES[source.format], 'textless');
  return {
    // One character past the limit is kept, by which the analysis knows that the page was cut.
    ...{ content: firstBytes(text, READ_LIMIT_BYTES + 4), format: 'text', document: source.format },
    title: title && firstCharacters(title, LONGEST_TITLE),
    description: description && firstCharacters(description, LONGEST_DESCRIPTION),
  };
}

/** The source of a fetched PDF, for `prepareInBulk`. It throws a Problem if the file cannot be read. */
export const fetchedDocument = async (bytes: Uint8Array, headers: IndexingHeaders): Promise<PageSource> => ({
  ...(await read(binarySource(bytes), 'bulk')),
  headers,
});

/** The page with its document's text in the place of that. `html` and `text` outrank a document. */
export async function withDocumentRead(page: Page, queue: Queue = 'quick'): Promise<Page> {
  const { markdown, documentBase64, ...fields } = page;
  if (page.html || page.text || (markdown ?? documentBase64) === undefined) return fields;
  if (markdown) refuseBinary(markdown, "The page's markdown");
  const { content, document, title, description } = await read(
    documentBase64 !== undefined && !markdown
      ? binarySource(Buffer.from(documentBase64, 'base64'))
      : { format: 'markdown', content: markdown ?? '' },
    queue,
  );
  return {
    ...fields,
    text: content,
    document,
    title: page.title ?? title,
    description: page.description ?? description,
  };
}

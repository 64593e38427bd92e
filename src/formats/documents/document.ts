// What the readers of PDF, Word and Markdown have in common. It loads none of their libraries.
export const DOCUMENT_FORMATS = ['pdf', 'docx', 'markdown'] as const;

export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];

export interface DocumentText {
  /** A paragraph a line. */
  text: string;
  title?: string;
  description?: string;
}

export type DocumentFault = 'unknown' | 'old' | 'locked' | 'damaged' | 'textless' | 'pages' | 'memory' | 'time';

export class UnreadableDocument extends Error {
  constructor(
    readonly fault: DocumentFault,
    options?: ErrorOptions,
  ) {
    super(fault, options);
  }
}

export const MOST_PDF_PAGES = 5000;

export const DOCX_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';

/** PDF readers allow some rubbish before the header, but a text may mention one too. */
const PDF_HEADER = /^(?:\xef\xbb\xbf)?\s*%PDF-/;
const ZIP_HEADER = 'PK\x03\x04';

/** Office's container from before 2007, in which it also wraps a newer file that has a password. */
const COMPOUND_HEADER = '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1';

/** By its content, since a file's name and its media type are often wrong. */
export function binaryKindOf({
  buffer,
  byteOffset,
  length,
}: Uint8Array): 'pdf' | 'docx' | 'locked' | 'old' | undefined {
  const bytes = Buffer.from(buffer, byteOffset, length);
  const start = bytes.toString('latin1', 0, 1024);
  if (PDF_HEADER.test(start)) return 'pdf';
  if (start.startsWith(ZIP_HEADER)) return bytes.includes('word/') ? 'docx' : undefined;
  if (!start.startsWith(COMPOUND_HEADER)) return undefined;
  return bytes.includes('EncryptedPackage', 0, 'utf16le') ? 'locked' : 'old';
}

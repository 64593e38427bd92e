import mammoth from 'mammoth';
import type { DocumentText } from './document.js';
import { documentOf, paragraphsInHtml } from './html-text.js';

/** The links that mammoth writes from a note's place to the note, and back. */
const NOTE_LINK = /<a href="#(?:foot|end)note-[^>]*>[^<]*<\/a>/g;

/** Its body with its tables, and then its notes. mammoth leaves out tracked deletions, comments, headers and footers. */
export async function readWord(bytes: Uint8Array): Promise<DocumentText> {
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  return documentOf(paragraphsInHtml(value.replace(NOTE_LINK, '')));
}

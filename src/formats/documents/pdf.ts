import type { TextItem } from 'pdfjs-dist/types/src/display/api.js';
import { MOST_PDF_PAGES, UnreadableDocument } from './document.js';

/** Some characters on one baseline. It is measured in points, with the page turned so that it reads from left to right. */
export interface TextRun {
  text: string;
  left: number;
  right: number;
  /** Of its baseline, from the top. */
  y: number;
  size: number;
}

/** What a page has in one direction of writing, in the order in which it is drawn. */
export interface Sheet {
  page: number;
  height: number;
  runs: TextRun[];
}

/** pdf.js wants the browser's class as it loads, and for the outlines of bitmap fonts, which are never drawn here. */
class UnusedMatrix {
  scaleSelf = (): this => this;
  translateSelf = (): this => this;
}

/** `characterMaps` is the folder of Adobe's CMaps, without which much Chinese, Japanese and Korean has no text. */
export async function readPdf(bytes: Uint8Array, characterMaps: string): Promise<{ title?: string; sheets: Sheet[] }> {
  Object.assign(globalThis, { DOMMatrix: UnusedMatrix });
  // Once its worker's module is loaded, pdf.js runs that on this thread.
  await import('pdfjs-dist/legacy/build/pdf.worker.mjs');
  const { getDocument, Util, VerbosityLevel } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  const loading = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: characterMaps,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await loading.promise;
    if (pdf.numPages > MOST_PDF_PAGES) throw new UnreadableDocument('pages');
    const sheets: Sheet[] = [];
    for (let number = 1; number <= pdf.numPages; number += 1) {
      const page = await pdf.getPage(number);
      const turns = new Map<number, TextItem[]>();
      for (const item of (await page.getTextContent()).items) {
        if (!('str' in item) || item.str === '') continue;
        const turn = turnOf(item);
        turns
          .set(turn, turns.get(turn) ?? [])
          .get(turn)
          ?.push(item);
      }
      for (const [rotation, items] of turns) {
        const { height, transform } = page.getViewport({ scale: 1, rotation });
        const runs = items.map((item) => runOf(item, Util.transform(transform, item.transform) as number[]));
        sheets.push({ page: number, height, runs });
      }
      page.cleanup();
    }
    const { Title } = (await pdf.getMetadata()).info as { Title?: string };
    return { title: Title, sheets };
  } catch (cause) {
    throw (cause as Error).name === 'PasswordException' ? new UnreadableDocument('locked', { cause }) : cause;
  } finally {
    await loading.destroy();
  }
}

/** In degrees, to the nearest right angle. Vertical writing is upright, but runs down the page. */
function turnOf({ transform, dir }: TextItem): number {
  const [a, b] = transform as number[];
  return 90 * ((Math.round(Math.atan2(b, a) / (Math.PI / 2)) + (dir === 'ttb' ? 3 : 4)) % 4);
}

function runOf({ str, dir, width, height }: TextItem, [, , c, d, left, y]: number[]): TextRun {
  return { text: str, left, right: left + Math.abs(dir === 'ttb' ? height : width), y, size: Math.hypot(c, d) };
}

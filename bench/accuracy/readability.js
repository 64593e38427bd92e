// A worker thread: takes pages of HTML, and answers with Readability's texts.
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { parentPort, workerData } from 'node:worker_threads';

const BLOCK_TAG = /<\/?(?:p|div|br|li|h[1-6]|t[dhr]|d[dt]|pre|blockquote|figcaption)\b/gi;

function extract(html) {
  try {
    const content = new Readability(parseHTML(html).document).parse()?.content ?? '';
    // Its own `textContent` runs the last word of a block into the first of the next.
    return parseHTML(`<html><body>${content.replace(BLOCK_TAG, '\n$&')}</body></html>`).document.body.textContent;
  } catch {
    // A page that it cannot read counts as one without text.
    return '';
  }
}

parentPort.postMessage(workerData.map(extract));

import { byCodePoint, collapseWhitespace, firstBytes, firstCharacters } from '../../util/strings.js';
import { LONGEST_DESCRIPTION } from '../extract/metadata.js';
import type { Keyword } from './keywords.js';
import { md5 } from './md5.js';

const SUMMARY_BYTES = 512;

/** Room for the white space that is collapsed. */
const SPARE_LENGTH = 40;

/** The hashes of variants 1 to 3. Variants 4 and 5 are 2 and 3 with a bound on the weight distance. */
export interface VariantHashes {
  summary: string;
  keywordOrder: string;
  keywordSet: string;
}

/** The description, else the text's first 512 bytes, whatever their line ends and however their accents are stored. */
export function summaryOf(text: string, description = ''): string {
  const tidy = (part: string): string =>
    firstCharacters(collapseWhitespace(part), LONGEST_DESCRIPTION).normalize('NFC');
  return tidy(description) || firstBytes(tidy(sufficientStart(text)), SUMMARY_BYTES).trimEnd();
}

/** Most texts need not be tidied to their end. A space is a safe place to stop: no accent reaches across it. */
function sufficientStart(text: string): string {
  const head = text.slice(0, Math.max(0, text.indexOf(' ', SUMMARY_BYTES + SPARE_LENGTH)));
  return collapseWhitespace(head).normalize('NFC').length > SUMMARY_BYTES ? head : text;
}

export function variantHashes(summary: string, keywords: Keyword[]): VariantHashes {
  const terms = keywords.map((keyword) => keyword.term);
  return {
    summary: md5(summary),
    keywordOrder: md5(terms.join(' ')),
    keywordSet: md5(terms.toSorted(byCodePoint).join(' ')),
  };
}

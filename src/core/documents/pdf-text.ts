// A PDF says where characters are drawn. This gives its text as it was written.
import type { DocumentText } from '../../formats/documents/document.js';
import type { Sheet } from '../../formats/documents/pdf.js';
import { collapseWhitespace } from '../../util/strings.js';
import { columnsOf } from './columns.js';
import { joinedAtLineEnds } from './line-ends.js';
import { bodySizeOf, linePiecesOf } from './lines.js';
import { paragraphsOf } from './paragraphs.js';
import { withoutRunningHeads } from './running-heads.js';

/** Ligatures, the forms of Arabic letters and of vertical punctuation, and the radicals that fonts give in place of the same Han characters. */
const GLYPH_FORMS = /[\u2e80-\u2fdf\ufb00-\ufdff\ufe10-\ufe48\ufe70-\ufefc]+/g;

/** What a font gives that does not say which character a glyph is. */
const NO_CHARACTER = /(?!\s)[\p{Cc}\p{Co}\p{Cs}\ufffd]/gu;

/** TeX's oldest fonts draw an accent, and then its letter. */
const ACCENTS: Record<string, string> = { '´': '\u0301', '¨': '\u0308', ˆ: '\u0302', '˜': '\u0303', ˇ: '\u030c' };
const LOOSE_ACCENT = /([´¨ˆ˜ˇ])((?![st])\p{L})/gu;

/** What programs write when the author has given no title. */
const NO_TITLE =
  /^(?:untitled\b|microsoft \w+ - |about:blank$|\S+:\/\/|document ?\d*$|$)|\.(?:docx?|dvi|html?|indd|odt|pdf|rtf|tex)$/i;

const LEAST_HEADING_SIZE = 1.15;
const OPENING_PARAGRAPHS = 10;

export function pdfTextOf({ title = '', sheets }: { title?: string; sheets: Sheet[] }): DocumentText {
  const lined = sheets.map(({ runs, ...sheet }) => ({
    ...sheet,
    lines: linePiecesOf(runs.map((run) => ({ ...run, text: charactersOf(run.text) }))),
  }));
  const bodySize = bodySizeOf(lined.flatMap(({ lines }) => lines));
  const columns = withoutRunningHeads(lined, bodySize).flatMap(({ lines }) => columnsOf(lines));
  const paragraphs = paragraphsOf(columns, bodySize);
  const texts = joinedAtLineEnds(paragraphs.map(({ lines }) => lines)).map(withAccents);
  const sizes = paragraphs.slice(0, OPENING_PARAGRAPHS).map(({ size }, i) => (/\p{L}{2}/u.test(texts[i]) ? size : 0));
  const heading = texts[sizes.indexOf(Math.max(LEAST_HEADING_SIZE * bodySize, ...sizes))];
  const stated = collapseWhitespace(charactersOf(title));
  return { text: texts.join('\n'), title: NO_TITLE.test(stated) ? heading : stated };
}

const charactersOf = (glyphs: string): string =>
  glyphs.replace(NO_CHARACTER, '').replace(GLYPH_FORMS, (forms) => forms.normalize('NFKC'));

const withAccents = (text: string): string =>
  text.replace(LOOSE_ACCENT, (written, accent: string, letter: string) => {
    const composed = (letter.replace('ı', 'i') + ACCENTS[accent]).normalize();
    return composed.length === 1 ? composed : written;
  });

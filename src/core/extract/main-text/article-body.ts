// Some pages are drawn by a script, and carry their article for search engines as JSON-LD.
import { decodeHTML } from 'entities/decode';
import { Container, Element } from '../blocks/container.js';
import { NameReader } from '../blocks/naming.js';
import { outlineOf, type Outline } from '../blocks/outline.js';
import { proseOf } from '../blocks/prose.js';
import type { BlockReason } from '../blocks/reasons.js';
import type { TextBlock } from '../blocks/text-block.js';
import { NO_ATTRIBUTES } from '../html/attributes.js';
import { knownTag } from '../html/tags.js';
import { LONGEST_TITLE } from '../metadata.js';
import { ramp, shift } from './gradual.js';
import type { BlockJudgement } from './main-text.js';

/** Up to this much prose, a page shows no more than a lead or a notice. With twice as much, it has a text of its own. */
const PROSE_OF_SHELL = 300;

const proseIn = (blocks: TextBlock[]): number => blocks.reduce((sum, block) => sum + proseOf(block), 0);

/** Where a page shows little of its `articleBody`, adds that after its blocks, and keeps it in their place. */
export function withArticleBody(outline: Outline, judgement: BlockJudgement): [Outline, BlockReason[]] {
  const { reasons, headline } = judgement;
  if (outline.jsonLd.length === 0 || outline.firstIncluded !== undefined) return [outline, reasons];
  // What a selector took out must not come back this way.
  const excluded = outline.setAside.reduce((sum, { text }) => sum + text.length, 0);
  const shown = excluded + proseIn(outline.blocks.filter((_, index) => reasons[index] === 'content'));
  const body = shown < 2 * PROSE_OF_SHELL ? articleBodyOf(outline) : [];
  if (proseIn(body) <= 1.5 * shown) return [outline, reasons];
  for (const block of body) block.container = outline.containers.length;
  const script = new Container(new Element(knownTag('script'), NO_ATTRIBUTES, 0, false), new NameReader());
  const blocks = outline.blocks.concat(body);
  const kept = blocks.map((_, index) => reasons.at(index) === 'content');
  const isWanted = (index: number): boolean => index >= reasons.length || (kept[index] && blocks[index] === headline);
  shift(blocks, kept, isWanted, ramp(shown, 2 * PROSE_OF_SHELL, PROSE_OF_SHELL));
  return [
    { ...outline, blocks, containers: [...outline.containers, script] },
    kept.map((isKept, index) => {
      const reason = reasons.at(index) ?? 'hidden';
      return isKept ? 'content' : reason === 'content' ? 'outsideContent' : reason;
    }),
  ];
}

/** The blocks of the `articleBody` that a page's JSON-LD gives. Of several, only one that the title names is its own. */
function articleBodyOf({ jsonLd, metadata }: Outline): TextBlock[] {
  const headlines = new Map<string, unknown>();
  for (const script of jsonLd) {
    try {
      JSON.parse(script, function note(this: { headline?: unknown }, key, value: unknown) {
        const body = key === 'articleBody' ? [value].flat().filter((part) => typeof part === 'string') : [];
        if (body.length > 0) headlines.set(body.join('\n'), this.headline);
        return value;
      });
    } catch {
      // Broken data says nothing.
    }
  }
  const title = metadata.title?.slice(0, LONGEST_TITLE) ?? '';
  const own = [...headlines].find(
    ([, headline]) => headlines.size === 1 || (typeof headline === 'string' && title.includes(headline)),
  );
  return own === undefined ? [] : outlineOf(asHtml(own[0])).blocks;
}

/** The standard asks for plain text. Sites also give HTML, and HTML that was escaped once more. */
function asHtml(body: string): string {
  if (/<(?:\/[a-z]|br\b|p>)/i.test(body)) return body;
  return /&lt;\/[a-z]/i.test(body) ? decodeHTML(body) : body.replaceAll('<', '&lt;').replaceAll('\n', '<br>');
}

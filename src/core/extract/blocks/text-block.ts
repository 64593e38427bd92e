import { collapseWhitespace, isBlank } from '../../../util/strings.js';
import type { Attributes } from '../html/attributes.js';
import { UNNAMED } from './naming.js';

/** A field that held only whole numbers changes its object's shape at the first fraction, and voids optimised code. */
const FRACTION = 0.5;

/** A line of text between the edges of block elements. */
export class TextBlock {
  readonly text: string;
  /** As `lengthOf` counts it. */
  length = 0;
  /** The share of its characters that are in links. */
  linkShare = FRACTION;
  links = 0;
  /** Whether it is a linked term or header. That is no navigation, but a table of contents is often made of them. */
  isLinkedLabel = false;
  /** The share of its characters that are italic or small. */
  italicShare = FRACTION;
  /** Whether it lies in a link that began before it, as the lines of a teaser or a product's card do. */
  isInCard = false;
  /** The terms of the classes of the inline element that it starts in. */
  inlineTerms = UNNAMED.terms;
  /** The numbers of start tags, and of images, between the previous block's text and its own. */
  tagsBefore = 0;
  imagesBefore = 0;
  container = 0;
  /** Whether it lists the page's translations. */
  isLanguageSwitch = false;

  constructor(text: string) {
    this.text = text;
  }
}

/** Around its links, a list of a page's translations has no more than a label and separators. */
const LONGEST_SWITCH_LABEL = 80;

const DENSE_CHARACTER = /[\u3040-\u9fff\uac00-\ud7af]/;
const DENSE_RUNS = new RegExp(`${DENSE_CHARACTER.source}+`, 'g');

/** A text's length, where a Chinese, Japanese or Korean character counts as the three letters that it is worth. */
const lengthOf = (text: string): number =>
  DENSE_CHARACTER.test(text) ? 3 * text.length - 2 * text.replace(DENSE_RUNS, '').length : text.length;

/** Most of a line's white space is at its ends, where trimming is the cheaper way to be rid of it. */
export const tidy = (text: string): string =>
  collapseWhitespace((text.includes('\0') ? text.replaceAll('\0', '') : text).trim());

/** One search tells that a line, like most, has nothing for `tidy` or `lengthOf` to do. */
const NEEDS_CARE = /[^!-~\xa1-\u167f\u2010-\u2027\u2030-\u205e ]| {2}/;

/** Gathers the text of one block after another, and what the inline elements say of it. */
export class BlockBuilder {
  openLinks = 0;
  openItalic = 0;
  openNaming = UNNAMED;
  isLinkedLabel = false;
  #text = '';
  #linkText = '';
  #isAllLinked = true;
  #links = 0;
  #italic = 0;
  #offersTranslation = false;
  #tags = 0;
  #images = 0;
  #isInCard = false;
  #inlineNaming = UNNAMED;
  #tagsBefore = 0;
  #imagesBefore = 0;

  get hasText(): boolean {
    return this.#text !== '';
  }

  get length(): number {
    return this.#text.length;
  }

  noteTag(name: string): void {
    this.#tags += 1;
    if (name === 'img') this.#images += 1;
  }

  startLink(attributes: Attributes): void {
    this.#offersTranslation ||= attributes.has('hreflang') && attributes.get('rel') === 'alternate';
    this.#links += 1;
    this.openLinks += 1;
  }

  add(text: string): void {
    if (!this.hasText) {
      if (isBlank(text)) return;
      this.#isInCard = this.openLinks > 0 && this.#links === 0;
      this.#inlineNaming = this.openNaming;
      this.#tagsBefore = this.#tags;
      this.#imagesBefore = this.#images;
    }
    this.#tags = this.#images = 0;
    this.#text += text;
    if (this.openLinks > 0) this.#linkText += text;
    else if (this.#isAllLinked) this.#isAllLinked = isBlank(text);
    if (this.openItalic > 0) this.#italic += text.trim().length;
  }

  /** Ends the line, which is a block unless it is blank. */
  finish(container: number): TextBlock | undefined {
    const block = this.hasText ? this.#blockOf(container) : undefined;
    this.#text = this.#linkText = '';
    this.#links = this.#italic = 0;
    this.#offersTranslation = this.isLinkedLabel = false;
    this.#isAllLinked = true;
    return block;
  }

  #blockOf(container: number): TextBlock | undefined {
    const trimmed = this.#text.trim();
    const isPlain = !NEEDS_CARE.test(trimmed);
    const text = isPlain ? trimmed : tidy(trimmed);
    if (text === '') return undefined;
    const { length } = text;
    const linked = this.#linkText === '' ? 0 : this.#isAllLinked ? length : tidy(this.#linkText).length;
    const block = new TextBlock(text);
    block.length = isPlain ? length : lengthOf(text);
    block.linkShare = Math.min(1, linked / length);
    block.links = this.#links;
    block.isLinkedLabel = this.isLinkedLabel;
    block.italicShare = Math.min(1, this.#italic / length);
    block.isInCard = this.#isInCard;
    block.inlineTerms = this.#inlineNaming.terms;
    block.tagsBefore = this.#tagsBefore;
    block.imagesBefore = this.#imagesBefore;
    block.container = container;
    block.isLanguageSwitch = this.#offersTranslation && length - linked < LONGEST_SWITCH_LABEL;
    return block;
  }
}

import { collapseWhitespace } from '../text/strings.js';
import type { Attributes } from './parse.js';

/** A line of text between the edges of block elements. */
export interface Block {
  text: string;
  /** As `lengthOf` counts it. */
  length: number;
  /** The share of its characters that are in links. */
  linkShare: number;
  links: number;
  /** The shares of its characters that are bold, and italic or small. */
  boldShare: number;
  italicShare: number;
  /** Whether it lies in a link that began before it, as the lines of a teaser or a product's card do. */
  isInCard: boolean;
  /** Whether its last link leads to a place in the same page. */
  linksWithinPage: boolean;
  /** The classes of the inline element that it starts in. */
  inlineClasses: string;
  /** The numbers of start tags, and of images, between the previous block's text and its own. */
  tagsBefore: number;
  imagesBefore: number;
  container: number;
  /** Whether it lists the page's translations. */
  isLanguageSwitch: boolean;
}

/** Around its links, a list of a page's translations has no more than a label and separators. */
const LONGEST_SWITCH_LABEL = 80;

const DENSE_CHARACTERS = /[\u3040-\u9fff\uac00-\ud7af]+/g;

/** A text's length, where a Chinese, Japanese or Korean character counts as the three letters that it is worth. */
const lengthOf = (text: string): number => 3 * text.length - 2 * text.replace(DENSE_CHARACTERS, '').length;

export const tidy = (text: string): string => collapseWhitespace(text.replaceAll('\0', ''));

/** Gathers the text of one block after another, and what the inline elements say of it. */
export class Line {
  openLinks = 0;
  openBold = 0;
  openItalic = 0;
  openClasses = '';
  #text = '';
  #linkText = '';
  #links = 0;
  #bold = 0;
  #italic = 0;
  #offersTranslation = false;
  #linksWithinPage = false;
  #tags = 0;
  #images = 0;
  #isInCard = false;
  #inlineClasses = '';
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
    this.#linksWithinPage = attributes.get('href')?.startsWith('#') ?? false;
    this.#links += 1;
    this.openLinks += 1;
  }

  add(text: string): void {
    if (!this.hasText) {
      if (!/\S/.test(text)) return;
      this.#isInCard = this.openLinks > 0 && this.#links === 0;
      this.#inlineClasses = this.openClasses;
      this.#tagsBefore = this.#tags;
      this.#imagesBefore = this.#images;
    }
    this.#tags = this.#images = 0;
    this.#text += text;
    if (this.openLinks > 0) this.#linkText += text;
    if (this.openBold > 0) this.#bold += text.trim().length;
    if (this.openItalic > 0) this.#italic += text.trim().length;
  }

  /** Ends the line, which is a block unless it is blank. */
  finish(container: number): Block | undefined {
    const text = this.hasText ? tidy(this.#text) : '';
    const block = text === '' ? undefined : this.#blockOf(text, container);
    this.#text = this.#linkText = '';
    this.#links = this.#bold = this.#italic = 0;
    this.#offersTranslation = false;
    return block;
  }

  #blockOf(text: string, container: number): Block {
    const linked =
      this.#linkText === this.#text ? text.length : this.#linkText === '' ? 0 : tidy(this.#linkText).length;
    return {
      text,
      length: lengthOf(text),
      linkShare: Math.min(1, linked / text.length),
      links: this.#links,
      boldShare: Math.min(1, this.#bold / text.length),
      italicShare: Math.min(1, this.#italic / text.length),
      isInCard: this.#isInCard,
      linksWithinPage: linked > 0 && this.#linksWithinPage,
      inlineClasses: this.#inlineClasses,
      tagsBefore: this.#tagsBefore,
      imagesBefore: this.#imagesBefore,
      container,
      isLanguageSwitch: this.#offersTranslation && text.length - linked < LONGEST_SWITCH_LABEL,
    };
  }
}

import { firstCharacters } from '../../../util/strings.js';
import type { Container } from '../blocks/container.js';
import { MOST_BLOCKS, type Outline } from '../blocks/outline.js';
import { isKept, type BlockReason } from '../blocks/reasons.js';

export interface ExplainedBlock {
  text: string;
  kept: boolean;
  reason: BlockReason;
  /** Where it stands, such as `div#main > p.note`. Empty for plain text, and unless it was asked for. */
  element: string;
}

const NAMED_ANCESTORS = 3;
const LONGEST_NAME = 40;

/** Every block of a page in order, given the reasons for those that no selector set aside. */
export function explainBlocks(outline: Outline, reasons: BlockReason[], withElements: boolean): ExplainedBlock[] {
  const { blocks, setAside, containers } = outline;
  const labels = withElements ? containers.map(labelOf) : [];
  const explained: ExplainedBlock[] = [];
  const add = ({ text, container }: { text: string; container: number }, reason: BlockReason): void => {
    const element = withElements ? pathOf(containers, labels, container) : '';
    explained.push({ text, kept: isKept(reason), reason, element });
  };
  for (let index = 0, aside = 0; index <= blocks.length; index += 1) {
    for (; aside < setAside.length && setAside[aside].before <= index; aside += 1)
      add(setAside[aside], setAside[aside].reason);
    if (index < blocks.length) add(blocks[index], reasons[index]);
  }
  return explained;
}

/** Each line of plain text that is not blank. Past the cap on blocks, the rest is one block. */
export function explainLines(text: string): ExplainedBlock[] {
  const explained: ExplainedBlock[] = [];
  for (const line of text.matchAll(/\S[^\r\n]*/g)) {
    const isLast = explained.length === MOST_BLOCKS;
    explained.push({
      text: (isLast ? text.slice(line.index) : line[0]).trimEnd(),
      kept: true,
      reason: 'content',
      element: '',
    });
    if (isLast) break;
  }
  return explained;
}

function pathOf(containers: Container[], labels: string[], container: number): string {
  const path = [labels[container]];
  for (let index = container; index > 0 && path.length < NAMED_ANCESTORS && !path[0].includes('#');) {
    index = containers[index].parent;
    path.unshift(labels[index]);
  }
  return path.join(' > ');
}

function labelOf({ name, id, classes }: Container): string {
  const tag = firstCharacters(name, LONGEST_NAME);
  if (id !== '' && id.length <= LONGEST_NAME) return `${tag}#${escapeName(id)}`;
  const firstClass = /\S+/.exec(classes)?.[0];
  return firstClass === undefined || firstClass.length > LONGEST_NAME ? tag : `${tag}.${escapeName(firstClass)}`;
}

/** Escaped as CSS asks, so that a description can be pasted into `include` or `exclude`. */
const escapeName = (name: string): string =>
  name
    .toWellFormed()
    .replace(/^\d|[^\w\u00b0-\uffff-]/g, (character) =>
      /[!-/:-~]/.test(character) ? `\\${character}` : `\\${character.charCodeAt(0).toString(16)} `,
    );

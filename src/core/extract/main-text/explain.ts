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
const NAMED_CLASSES = 3;
const LONGEST_NAME = 40;

/** Every block of a page in order, given the reasons for those that no selector set aside. */
export function explainBlocks(outline: Outline, reasons: BlockReason[], withElements: boolean): ExplainedBlock[] {
  const { blocks, setAside, containers } = outline;
  const labels = withElements ? labelsIn(containers) : [];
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

/** Its last ancestors, and where those end in a bare tag, the nearest above them that has a class or an id. */
function pathOf(containers: Container[], labels: Label[], container: number): string {
  const path = [labels[container].selector];
  let index = container;
  while (index > 0 && path.length < NAMED_ANCESTORS && !path[0].includes('#')) {
    index = containers[index].parent;
    path.unshift(labels[index].selector);
  }
  const { named } = labels[index];
  if (named <= 0 || named === index) return path.join(' > ');
  return labels[named].selector + (named === containers[index].parent ? ' > ' : ' ') + path.join(' > ');
}

interface Label {
  selector: string;
  /** The nearest container with a class or an id, which may be this one; else -1. */
  named: number;
}

/** An element goes by its id, or by those of its classes that are rarest on the page. */
function labelsIn(containers: Container[]): Label[] {
  const classesOf = ({ classes }: Container): string[] =>
    [...new Set(classes.match(/\S+/g))].filter(({ length }) => length <= LONGEST_NAME);
  const counts = new Map<string, number>();
  for (const name of containers.flatMap(classesOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const labels: Label[] = [];
  containers.forEach((container, index) => {
    const { name, id, parent } = container;
    const classes = classesOf(container);
    const least = classes.reduce((count, one) => Math.min(count, counts.get(one) ?? 0), Infinity);
    const rarest = classes.filter((one) => counts.get(one) === least).slice(0, NAMED_CLASSES);
    const marks =
      id !== '' && id.length <= LONGEST_NAME
        ? `#${escapeName(id)}`
        : rarest.map((one) => `.${escapeName(one)}`).join('');
    labels.push({
      selector: firstCharacters(name, LONGEST_NAME) + marks,
      named: marks !== '' ? index : index > 0 ? labels[parent].named : -1,
    });
  });
  return labels;
}

/** Escaped as CSS asks, so that a description can be pasted into `include` or `exclude`. */
const escapeName = (name: string): string =>
  name
    .toWellFormed()
    .replace(/^\d|[^\w\u00b0-\uffff-]/g, (character) =>
      /[!-/:-~]/.test(character) ? `\\${character}` : `\\${character.charCodeAt(0).toString(16)} `,
    );

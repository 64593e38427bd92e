import { sum } from './measure.js';
import { pageOf } from './pages.js';
import { randomNumbers } from './random.js';

/**
 * The same page with only the start of its article, or nothing if it has no long article.
 * A short article beside long comments or teasers is the hardest case, and the sets have few of them.
 */
export function abridge({ set, row, measures: { outline }, blockLabels }) {
  if (row.type !== 'article' && row.type !== 'mixed') return undefined;
  const isWanted = (index) => blockLabels[index]?.label >= 0.5;
  const whole = sum(outline.blocks.map(({ length }, index) => (isWanted(index) ? length : 0)));
  const random = randomNumbers(whole);
  const limit = 150 + 1000 * random();
  if (whole < 1.5 * limit) return undefined;
  let length = 0;
  const left = [...outline.blocks.keys()].filter((index) => {
    if (length > limit) return blockLabels[index]?.label < 0.5;
    if (isWanted(index)) length += outline.blocks[index].length;
    return true;
  });
  const blocks = left.map((index) => outline.blocks[index]);
  // Many pages do not declare that they are articles, and the model must tell without it.
  const containers = random() < 0.5 ? outline.containers : outline.containers.map(renamed);
  const bare = { ...outline, blocks, containers, openGraph: {}, metadata: { title: outline.metadata.title } };
  return {
    ...pageOf(
      set,
      row,
      bare,
      left.map((index) => blockLabels[index]),
    ),
    isAbridged: true,
  };
}

/** Names that mean nothing, as on a site in another language or with generated classes. Elements stay as alike. */
const renamed = (container) => ({
  ...container,
  classTerms: container.classTerms.map((term) => term ^ 1),
  otherTerms: [],
  hint: container.hint === 'comments' || container.hint === 'suspect' ? undefined : container.hint,
});

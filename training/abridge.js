import { pageOf } from './pages.js';
import { randomNumbers } from './random.js';

/**
 * The same page with only the start of its article, or nothing if it has no long article.
 * A short article beside long comments or teasers is the hardest case, and the sets have few of them.
 */
export function abridge({ set, row, survey: { outline }, blockLabels }) {
  if (row.type !== 'article' || row.text === undefined) return undefined;
  const limit = 300 + 900 * randomNumbers(row.text.length)();
  if (row.text.length < 1.5 * limit) return undefined;
  const wanted = [];
  let length = 0;
  const blocks = outline.blocks.filter((block, index) => {
    if (blockLabels[index].label < 0.5) return true;
    if (length > limit) return false;
    length += block.length;
    wanted.push(block.text);
    return true;
  });
  if (length <= limit) return undefined;
  return { ...pageOf(set, { ...row, text: wanted.join('\n') }, { ...outline, blocks }), isAbridged: true };
}

/** Prints a Markdown table. Each row is `[label, scores]`, with a score for each set. */
export function printTable(title, heading, sets, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const headings = [heading, ...sets.flatMap(({ name }) => [`${name} precision`, 'recall', 'F1'])];
  const figures = ({ precision, recall, f1 }) => [precision, recall, f1].map((figure) => figure.toFixed(3));
  const body = rows.map(([label, scores]) => line([label, ...scores.flatMap(figures)]));
  console.log([`## ${title}`, '', line(headings), `|${'---|'.repeat(headings.length)}`, ...body, ''].join('\n'));
}

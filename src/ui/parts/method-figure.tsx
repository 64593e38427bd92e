// The figure by which the method in force judges two pages.
import type { Comparison } from '../../contract/answers.js';
import type { Method } from '../../core/match/methods.js';
import { grouped, percent } from '../../util/figures.js';
import type { Part } from './basics.js';
import { Meter } from './charts.js';

export type Measured = Pick<Comparison, 'similarity'> & Partial<Pick<Comparison, 'signals'>>;

export const FIGURE_NAMES: Record<Method, string> = {
  passages: 'Similarity',
  segments: 'Equal segments',
  summary: 'Summary',
  keywordOrder: 'Keywords',
  keywordSet: 'Keywords',
  keywordOrderWeighted: 'Weight distance',
  keywordSetWeighted: 'Weight distance',
};

export function figureOf(method: Method, { similarity, signals }: Measured): [figure: string, of: string] {
  if (method === 'passages' || signals === undefined) return [percent(similarity), 'similar'];
  const { segments, weightDistance } = signals;
  if (method === 'segments') return [`${grouped(segments.shared)} of ${grouped(segments.total)}`, 'segments equal'];
  if (method === 'summary') return [signals.summary ? 'Same' : 'Different', 'summary'];
  const [isSame, kind] = method.startsWith('keywordOrder')
    ? [signals.keywordOrder, 'keywords or order']
    : [signals.keywordSet, 'keywords'];
  if (!isSame) return ['Different', kind];
  return method.endsWith('Weighted') ? [weightDistance.toFixed(4), 'weight distance'] : ['Same', 'keywords'];
}

export const MethodFigure = ({ method, of }: { method: Method; of: Measured }): Part =>
  method === 'passages' ? <Meter share={of.similarity} /> : <>{figureOf(method, of)[0]}</>;

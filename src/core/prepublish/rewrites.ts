// What a draft's rewrites add to the judgement by its words.
import { joined, type Stretch } from '../fingerprint/stretches.js';
import { rewriteMessage, sourcesAmong, type DraftSource } from './message.js';
import { FEWEST_WORDS_TO_BLOCK, strictest, type Decision, type DraftFigures, type Policy } from './policy.js';

/** With less of it reworded, a draft that is not original enough is a copy and no rewrite. */
const LEAST_REWORDED = 0.1;

const NOT_LOOKED_FOR = 'Rewrites could not be looked for just now.';

interface Judged {
  decision: Decision;
  message: string;
  sources: DraftSource[];
}

interface Rewritten extends Omit<DraftSource, 'share'> {
  coverage: number;
  /** In the draft's words. */
  reworded: Stretch[];
  translated: boolean;
  /** It went out after the draft did, and so is no reason to refuse. */
  isLater: boolean;
}

/** `rewrites` is undefined if they could not be looked for. */
export function judgedWithRewrites(
  byWords: Judged,
  rewrites: Rewritten[] | undefined,
  draft: DraftFigures & { ownWords: number; url: string | null },
  { onRewrite, minOriginality, warnOnly }: Policy,
): Judged {
  const atMostWarning = onRewrite === 'block' ? 'warn' : onRewrite;
  if (rewrites === undefined) {
    const decision = strictest([byWords.decision, atMostWarning]);
    return { ...byWords, decision, message: `${byWords.message} ${NOT_LOOKED_FOR}` };
  }
  function isRewriteOf(some: Rewritten[]): boolean {
    const stretches = joined(some.flatMap(({ reworded }) => reworded).sort((a, b) => a.start - b.start));
    const share = stretches.reduce((sum, { start, end }) => sum + end - start, 0) / draft.ownWords;
    const repeated = Math.max(1 - draft.originality, share, ...some.map(({ coverage }) => coverage));
    return share >= LEAST_REWORDED && 1 - repeated < minOriginality;
  }
  if (!isRewriteOf(rewrites)) return byWords;
  const mayBlock =
    !warnOnly && draft.words >= FEWEST_WORDS_TO_BLOCK && isRewriteOf(rewrites.filter(({ isLater }) => !isLater));
  const isFirst = rewrites.every(({ isLater }) => isLater);
  const said = rewriteMessage({ sources: sourcesAmong(rewrites), url: draft.url, isFirst }, rewrites[0].translated);
  return {
    decision: strictest([byWords.decision, mayBlock ? onRewrite : atMostWarning]),
    message: byWords.sources.length === 0 ? said : `${byWords.message} ${said}`,
    sources: sourcesAmong([...byWords.sources.map((source) => ({ ...source, coverage: source.share })), ...rewrites]),
  };
}

// A ranking as it is kept in the database, so that a process need not work it all out again.
import { Mirrors } from '../../core/clusters/classes/mirrors.js';
import { packText, unpackText } from '../../store/packing.js';
import { isResolved, type Ranking } from './ranked-cluster.js';

export const packRanking = ({ clusters, sampledPages }: Ranking): Uint8Array =>
  packText(JSON.stringify({ clusters, sampledPages }));

/** Undefined if the bytes are damaged, as it can be worked out again. */
export function unpackRanking(packed: Uint8Array): Ranking | undefined {
  try {
    const { clusters, sampledPages } = JSON.parse(unpackText(packed)) as Pick<Ranking, 'clusters' | 'sampledPages'>;
    const mirrors = new Mirrors(clusters.flatMap(({ votes }) => votes));
    return { clusters, mirrors, resolvedClusters: clusters.filter(isResolved).length, sampledPages };
  } catch {
    return undefined;
  }
}

// The findings that an earlier export lists, so that CI fails only on new ones.
import { z } from 'zod';
import { Finding } from '../../contract/findings.js';
import { Problem } from '../../contract/problem.js';
import { faultKeysOf } from '../../findings/changes/identity.js';
import { baselineText, originChange } from './baseline.js';

const Known = Finding.pick({
  kind: true,
  cause: true,
  conflict: true,
  rule: true,
  urls: true,
  omittedUrls: true,
  pairs: true,
});

export type KnownFinding = z.infer<typeof Known>;

export async function readKnownFindings(path: string): Promise<KnownFinding[]> {
  const text = await baselineText(path);
  try {
    return z.object({ findings: z.array(Known) }).parse(JSON.parse(text)).findings;
  } catch {
    throw new Problem(
      'invalid_request',
      `--baseline: ${path} has no findings, which this --fail-on needs. Make it again with --output FILE.json.`,
    );
  }
}

const sizeOf = ({ urls, omittedUrls }: KnownFinding): number => urls.length + omittedUrls;

/** Those with a page that does not have that fault in the baseline. */
export function newFindings(findings: Finding[], known: KnownFinding[]): Finding[] {
  const byKey = new Map(known.flatMap((one) => faultKeysOf(one).flatMap((keys) => keys.map((key) => [key, one]))));
  const [before, now] = [known, findings].map((some) => some.flatMap(({ urls }) => urls));
  const moved = originChange(before, now);
  return findings.filter((finding) => {
    const pairs = finding.pairs?.map(({ url, of }) => ({ url: moved(url), of: moved(of) }));
    const matches = faultKeysOf({ ...finding, urls: finding.urls.map(moved), pairs }).map((keys) =>
      keys.map((key) => byKey.get(key)).find(Boolean),
    );
    const match = matches.find(Boolean);
    // An export has all pairs but only the first 1,000 `urls`, so beyond those only the number tells.
    const isCut = pairs === undefined && match !== undefined && match.omittedUrls + finding.omittedUrls > 0;
    return isCut ? sizeOf(finding) > sizeOf(match) : matches.includes(undefined);
  });
}

import type { FullAnalysis } from '../contract/answers.js';
import type { Analysis } from '../core/fingerprint/analysis.js';

/** A language, then perhaps a script and a region. */
const WELL_FORMED = /^(?:x-default|[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?)$/i;

/** An analysis as the API gives it, without what only the findings rest on. */
export function publicAnalysis({ markup, ...analysis }: Analysis): FullAnalysis {
  const named = analysis.hreflang.filter(({ lang, inBody }) => !inBody && WELL_FORMED.test(lang));
  return {
    ...analysis,
    rendered: markup.rendered,
    hreflang: named.map(({ lang, url }) => ({ lang: lang.toLowerCase(), url })),
  };
}

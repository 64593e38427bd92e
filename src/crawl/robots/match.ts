import type { Audience, Robots, RobotsRule } from './parse.js';
import { firstMatchFinder } from './rule-index.js';
import { spellPath } from './spelling.js';

interface RobotsDecision {
  allowed: boolean;
  /** The deciding line, such as "Disallow: /private/"; null if no rule matches. */
  rule: string | null;
  line: number | null;
}

export interface RobotsPolicy {
  /** In seconds. */
  crawlDelay: number | undefined;
  decide(url: string): RobotsDecision;
}

const BROWSER_PRODUCTS = /^(?:mozilla|applewebkit|gecko|chrome|safari|firefox|version|mobile|build|edg|trident)$/;

/** The name by which a crawler finds its rules. One that poses as a browser names itself further on. */
export function productToken(userAgent: string): string {
  const written = userAgent.trim().toLowerCase();
  const first = /^[\w-]*/.exec(written)?.[0] ?? '';
  if (first !== 'mozilla') return first;
  const compatible = /compatible; *(?!msie)([\w-]+)/.exec(written)?.[1];
  const products = written.split(/[\s;()]+/).flatMap((word) => /^([\w-]+)\/\w/.exec(word)?.[1] ?? []);
  return compatible ?? products.find((product) => !BROWSER_PRODUCTS.test(product)) ?? first;
}

export function policyFor(robots: Robots, userAgent: string): RobotsPolicy {
  const isIn = (test: (audience: Audience) => boolean): boolean =>
    robots.groups.some(({ audiences }) => audiences.some(test));
  const applies = namesOf(productToken(userAgent)).map(naming).find(isIn) ?? ((): boolean => false);
  const groups = robots.groups.filter(({ audiences }) => audiences.some(applies));
  const rules = groups
    .flatMap((group) => group.rules)
    .filter(({ pattern }) => pattern !== '')
    .flatMap(withFolderOfIndex)
    .sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allows) - Number(a.allows));
  const firstMatch = firstMatchFinder(rules.map(({ pattern }) => pattern));
  return {
    crawlDelay: groups
      .flatMap(({ audiences }) => audiences.filter(applies))
      .find(({ crawlDelay }) => crawlDelay !== undefined)?.crawlDelay,
    decide(url) {
      const path = spellPath(url);
      const rank = path === '/robots.txt' ? undefined : firstMatch(path);
      if (rank === undefined) return { allowed: true, rule: null, line: null };
      const { allows, text, line } = rules[rank];
      return { allowed: allows, rule: text, line };
    },
  };
}

/**
 * The groups that a crawler looks for, in turn. Some of Google's answer to a second name, and some ignore `*`:
 * https://developers.google.com/crawling/docs/crawlers-fetchers/overview-google-crawlers
 */
function namesOf(token: string): string[] {
  if (/^(?:adsbot-google(?:-mobile)?|mediapartners-google|apis-google)$/.test(token)) return [token];
  if (/^(?:googlebot-(?:image|video|news)|google-(?:inspectiontool|cloudvertexbot))$/.test(token))
    return [token, 'googlebot', '*'];
  return /^googleother-(?:image|video)$/.test(token) ? [token, 'googleother', '*'] : [token, '*'];
}

const naming =
  (name: string) =>
  ({ agents }: Audience): boolean =>
    agents.some((agent) => (name === '*' ? /^\*(?:\s|$)/.test(agent) : isNameOf(name, agent)));

/** RFC 9309 ends a name at its first digit. Crawlers such as MJ12bot have one all the same. */
function isNameOf(token: string, agent: string): boolean {
  const [withDigits, letters] = /^([a-z_-]*)[\w-]*/.exec(agent.toLowerCase()) ?? [];
  return token !== '' && (token === letters || token === withDigits);
}

/** To Google, allowing a folder's index.html also allows the folder's own address. */
function withFolderOfIndex(rule: RobotsRule): RobotsRule[] {
  const slash = rule.pattern.lastIndexOf('/');
  if (!rule.allows || !rule.pattern.startsWith('/index.htm', slash)) return [rule];
  return [rule, { ...rule, pattern: `${rule.pattern.slice(0, slash)}/$` }];
}

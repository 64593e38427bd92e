import assert from 'node:assert/strict';
import { LINE_ENDS, SITE, address, path, saved, split } from '../support/pieces.js';
import { Random } from '../support/random.js';

const AGENTS = ['*', '*', 'pageprint', 'Googlebot/2.1', 'MJ12bot', '* other', ''];

const patternOf = (random) => random.some(4, () => random.pick([path(random), path(random), '*', '$', '%2A'])).join('');

const LINES = [
  (random) => ['User-agent', random.pick(AGENTS)],
  (random) => [random.pick(['Disallow', 'Disallow', 'dissalow']), patternOf(random)],
  (random) => ['Allow', patternOf(random)],
  (random) => ['Crawl-delay', random.pick(['1', '0,5', '1e999', '-1', 'soon'])],
  (random) => ['Sitemap', address(random)],
];

function generate(random) {
  const lines = random.some(40, () => {
    const [field, value] = random.pick(LINES)(random);
    return field + random.pick([': ', ': ', ':', ' ', ' :\t']) + value + random.pick(['', '', ' # why']);
  });
  return [`User-agent: ${random.pick(AGENTS)}`, ...lines].join(random.pick(LINE_ENDS));
}

export async function fuzzer(load) {
  const { parseRobots } = await load('crawl/robots/parse.js');
  const { policyFor } = await load('crawl/robots/match.js');
  const { spellPath } = await load('crawl/robots/spelling.js');
  const { wildcardMatcher } = await load('crawl/robots/pattern.js');

  function read(bytes, random) {
    const robots = parseRobots(bytes);
    const policy = policyFor(robots, random.pick(['pageprint/1', 'Mozilla/5.0 (compatible; Googlebot/2.1)']));
    const urls = [`${SITE}/${'a'.repeat(2000)}`, ...Array.from({ length: 8 }, () => SITE + path(random))];
    return { robots, crawlDelay: policy.crawlDelay, decisions: urls.map((url) => policy.decide(url)) };
  }

  /** With all rules in one group, the index must find what trying each rule finds. */
  function assertLongestRuleWins(rules, random) {
    const bans = rules.filter(({ pattern }) => pattern !== '').map((rule) => ({ ...rule, allows: false }));
    const policy = policyFor({ groups: [{ audiences: [{ agents: ['*'] }], rules: bans }] }, 'pageprint');
    const url = SITE + path(random);
    const matching = bans.filter(({ pattern }) => wildcardMatcher(pattern)(spellPath(url)));
    const longest = matching.sort((a, b) => b.pattern.length - a.pattern.length).at(0);
    assert.equal(policy.decide(url).line, longest?.line ?? null);
  }

  return {
    tokens: [
      '\nUser-agent: *',
      '\nDisallow: /',
      '\nAllow: /*',
      '\nCrawl-delay: 1',
      ' ',
      ...split('* *a $ % %2 %41 /a #'),
    ],
    generate,
    encode: saved,
    read,
    check(bytes, again) {
      const { robots, crawlDelay, decisions } = read(bytes, again());
      const rules = robots.groups.flatMap((group) => group.rules);
      assert.ok(rules.reduce((sum, { pattern }) => sum + pattern.length, 0) <= 5 * bytes.length);
      assert.ok(crawlDelay === undefined || (crawlDelay >= 0 && crawlDelay < Infinity));
      for (const { allowed, line } of decisions)
        assert.equal(allowed, line === null || rules.find((rule) => rule.line === line).allows);
      assertLongestRuleWins(rules, new Random(bytes.length));
    },
  };
}

import { RobotsTest, RobotsVerdict } from '../../contract/robots.js';
import { policyFor } from '../../crawl/robots/match.js';
import { parseRobots } from '../../crawl/robots/parse.js';
import { warningsOn } from '../../crawl/robots/warnings.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';

export function robotsRoutes(api: Api): void {
  api.route(
    {
      method: 'post',
      path: '/v1/robots/test',
      operationId: 'testRobots',
      role: 'any',
      tag: 'Scans',
      summary: 'Whether a robots.txt allows a URL, and by which rule. Fetches nothing.',
      body: jsonBody(RobotsTest, 'The file, the crawler and the URL.'),
      responses: { 200: answer('The verdict.', RobotsVerdict) },
    },
    async (c, { body }) => c.json(verdictOn(body)),
  );
}

function verdictOn({ robots: text, robotsBase64 = '', userAgent, url }: RobotsTest): RobotsVerdict {
  const bytes = text === undefined ? Buffer.from(robotsBase64, 'base64') : Buffer.from(text);
  const robots = parseRobots(bytes);
  const policy = policyFor(robots, userAgent);
  const { sitemaps, truncated } = robots;
  return {
    ...policy.decide(url),
    crawlDelay: policy.crawlDelay ?? null,
    sitemaps,
    truncated,
    warnings: warningsOn(bytes),
  };
}

// Reads the HTML of each page once its article is there, and prints the seconds that all took.
import { Configuration, PlaywrightCrawler, log } from '@crawlee/playwright';

const [executablePath, concurrency, ...urls] = process.argv.slice(2);
log.setLevel(log.LEVELS.ERROR);

const start = performance.now();
const crawler = new PlaywrightCrawler(
  {
    launchContext: { launchOptions: { executablePath } },
    ...(concurrency !== 'auto' && { minConcurrency: Number(concurrency), maxConcurrency: Number(concurrency) }),
    async requestHandler({ page }) {
      await page.waitForSelector('article');
      await page.content();
    },
  },
  new Configuration({ persistStorage: false }),
);
const { requestsFinished } = await crawler.run(urls);
if (requestsFinished !== urls.length) throw new Error(`Crawlee read ${requestsFinished} of ${urls.length} pages.`);
console.log((performance.now() - start) / 1000);

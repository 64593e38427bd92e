import type { LoggedRequest } from './request.js';

/** The crawler of pages, for desktops and for phones. Googlebot-Image, AdsBot-Google and the like are others. */
const GOOGLEBOT = /\bGooglebot\/\d/i;

/** Scripts and libraries are countless, so an agent must name a browser. */
const BROWSER = /mozilla|opera|firefox|chrome|safari|browser|lynx|links|w3m|dillo|netsurf/i;

/** Bots that name a browser too. Most give their owner's address. Cubot makes phones. */
const BOT =
  /(?<!cu)bot|crawl|spider|slurp|scrap|scan|fetch|preview|monitor|uptime|pingdom|statuscake|check|validator|headless|phantomjs|lighthouse|gtmetrix|externalhit|google(?:other|imageproxy|-| favicon)|-google|zgrab|nmap|powershell|pageprint|https?:|www\.|@\w+\./i;

/** A `view` is a page that a person was shown, and a `crawl` is any request of Googlebot. */
export function visitOf({ method, status, agent }: LoggedRequest): 'view' | 'crawl' | undefined {
  if (method === '') return undefined;
  if (agent !== undefined && GOOGLEBOT.test(agent)) return 'crawl';
  if (method !== 'GET' || (status !== 200 && status !== 304)) return undefined;
  return agent === undefined || (BROWSER.test(agent) && !BOT.test(agent)) ? 'view' : undefined;
}

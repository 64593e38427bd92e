/** Parameters that tell where a visitor came from, or who they are, and never which page is meant. */
export const TRACKING_NAMES = String.raw`(?:utm|mtm|pk|hsa)_\w+|(?:g|d|fb|ms|tw|tt|y)clid|msclkid|[gw]braid|gclsrc|gad_(?:source|campaignid)|srsltid|igshid|li_fat_id|mc_[ce]id|mkt_tok|_g[al]|_hs(?:enc|mi)|(?:php|j|asp)sess(?:ion)?id|session_?id`;
const TRACKING = new RegExp(`^(?:${TRACKING_NAMES})$`, 'i');

/** An address, or a request's target, without its tracking and session parameters. The others stay as they are written. */
export function withoutTracking(url: string): string {
  const start = url.includes('?') ? url.indexOf('?') : url.length;
  const path = url.slice(0, start).replace(/;jsessionid=[^/;]*$/i, '');
  const kept = url
    .slice(start + 1)
    .split('&')
    .filter((parameter) => parameter !== '' && !TRACKING.test(parameter.split('=', 1)[0]));
  return kept.length === 0 ? path : `${path}?${kept.join('&')}`;
}

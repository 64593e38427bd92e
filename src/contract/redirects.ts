export const REDIRECT_FORMATS = ['nginx', 'apache', 'netlify', '_redirects', 'cloudflare', 'wordpress'] as const;

export type RedirectFormat = (typeof REDIRECT_FORMATS)[number];

/** Starts the comment that counts a file's rules. */
export const REDIRECT_TALLY = 'Redirects from pageprint: ';

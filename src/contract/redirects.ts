export const REDIRECT_FORMATS = ['nginx', 'apache', 'netlify', '_redirects'] as const;

export type RedirectFormat = (typeof REDIRECT_FORMATS)[number];

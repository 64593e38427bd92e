/** A file of the installed package. This module is two folders deep in the source, in `dist` and in the bundle. */
export const packageFile = (path: string): URL => new URL(`../../${path}`, import.meta.url);

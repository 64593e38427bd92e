/** `npm run soak` sets it. */
const isSoak = Boolean(process.env.SOAK);

/** How many rounds or items a test takes: `short` in every run, and `long` in `npm run soak`. */
export const sized = (short, long) => (isSoak ? long : short);

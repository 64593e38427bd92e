/** Why a block is main text or not. The codes are part of the API, and docs/reference/settings.md explains each. */
export const BLOCK_REASONS = [
  'content',
  'included',
  'excluded',
  'notIncluded',
  'navigation',
  'links',
  'notice',
  'comments',
  'hidden',
  'boilerplate',
  'outsideContent',
] as const;

export type BlockReason = (typeof BLOCK_REASONS)[number];

export const isKept = (reason: BlockReason): boolean => reason === 'content' || reason === 'included';

/** Whether the rules' reason speaks against a block itself, and not only against its place or its links. */
export const isBoilerplate = (reason: BlockReason): boolean =>
  reason !== 'content' && reason !== 'outsideContent' && reason !== 'links';

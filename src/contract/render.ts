export const RENDER_MODES = ['auto', 'always', 'never'] as const;

export type RenderMode = (typeof RENDER_MODES)[number];

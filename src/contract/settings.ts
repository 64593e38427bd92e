import { z } from 'zod';
import { METHODS } from '../match/methods.js';
import { SIMILARITY_FLOOR } from '../match/similarity.js';
import { numeric } from './page.js';

export const DEFAULT_COLLECTION = 'default';

export const CollectionName = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9._-]{0,63}$/,
    'a collection name is 1 to 64 of a-z, 0-9, ".", "_" and "-", and starts with a letter or digit',
  );

export const Settings = z
  .strictObject({
    method: z.enum(METHODS).describe('What makes two pages duplicates.'),
    threshold: z.number().min(SIMILARITY_FLOOR).max(1).describe('For `passages`: the least similarity.'),
    minSegments: z.int().min(1).max(10_000).describe('For `segments`: how many must be equal.'),
    maxWeightDistance: z.number().min(0).max(1).describe('For the weighted variants: the distance must be below this.'),
    keywordCount: z.int().min(1).max(100).describe('How many keywords a page has.'),
    keepHtml: z.boolean().describe("Whether a page's HTML is stored beside its text, without scripts and styles."),
  })
  .meta({ id: 'Settings' });

export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  method: 'passages',
  threshold: 0.6,
  minSegments: 4,
  maxWeightDistance: 0.05,
  keywordCount: 10,
  keepHtml: true,
};

export const SettingsChange = z.strictObject({ settings: Settings.partial().default({}) });

/** The settings that a query string can override. */
export const ruleOverrides = {
  method: Settings.shape.method.optional(),
  // Only clusters rest on stored pairs, so only they are bound by the floor.
  threshold: numeric(z.number().gt(0).max(1).optional()).describe('For `passages`: the least similarity.'),
  minSegments: numeric(Settings.shape.minSegments.optional()),
  maxWeightDistance: numeric(Settings.shape.maxWeightDistance.optional()),
};

export const clusterOverrides = { ...ruleOverrides, threshold: numeric(Settings.shape.threshold.optional()) };

export const keywordCountOverride = { keywordCount: numeric(Settings.shape.keywordCount.optional()) };

/** `settings` with those of the overrides that are set. */
export function overridden(settings: Settings, overrides: Partial<Settings>): Settings {
  const set = Settings.keyof().options.flatMap((name) =>
    overrides[name] === undefined ? [] : [[name, overrides[name]] as const],
  );
  return { ...settings, ...Object.fromEntries(set) };
}

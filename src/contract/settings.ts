import { z } from 'zod';
import { selectorProblem } from '../core/extract/selectors/selector.js';
import { METHODS } from '../core/match/methods.js';
import { SIMILARITY_FLOOR } from '../core/match/similarity.js';
import { DECISIONS } from '../core/prepublish/policy.js';
import { splitWords } from '../core/text/words.js';
import { folderNamed } from '../util/folder.js';
import { LONGEST_URL } from '../util/url.js';
import { numeric } from './page.js';

export const DEFAULT_COLLECTION = 'default';

export const CollectionName = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9._-]{0,63}$/,
    'a collection name is 1 to 64 of a-z, 0-9, ".", "_" and "-", and starts with a letter or digit',
  );

const MOST_SELECTORS = 100;
const LONGEST_SELECTOR = 1000;
const MOST_PHRASES = 1000;
const MOST_FOLDERS = 100;

/** Each analysis builds a search for all the phrases. */
const ALL_PHRASES_LENGTH = 100_000;

const Selector = z
  .string()
  .max(LONGEST_SELECTOR, { abort: true })
  .superRefine((selector, context) => {
    const problem = selectorProblem(selector);
    if (problem !== undefined) context.addIssue(problem);
  });

const Phrase = z
  .string()
  .max(ALL_PHRASES_LENGTH, { abort: true })
  .refine((phrase) => splitWords(phrase).hashes.length > 0, 'must hold a word');

const phrases = z
  .array(Phrase)
  .max(MOST_PHRASES)
  .refine((list) => list.join('').length <= ALL_PHRASES_LENGTH, 'must have at most 100,000 characters in all');

const selectors = z.array(Selector).max(MOST_SELECTORS);

const Folder = z
  .string()
  .max(LONGEST_URL, { abort: true })
  .refine((folder) => folderNamed(folder) !== undefined, 'must be a host, a path from "/", or both');

const folders = z.array(Folder).max(MOST_FOLDERS);

export const Settings = z
  .strictObject({
    method: z.enum(METHODS).describe('What makes two pages duplicates.'),
    threshold: z.number().min(SIMILARITY_FLOOR).max(1).describe('For `passages`: the least similarity.'),
    minSegments: z.int().min(1).max(10_000).describe('For `segments`: how many must be equal.'),
    maxWeightDistance: z.number().min(0).max(1).describe('For the weighted variants: the distance must be below this.'),
    keywordCount: z.int().min(1).max(100).describe('How many keywords a page has.'),
    includeSelectors: selectors.describe('CSS selectors. Where one matches, only those elements are the main text.'),
    excludeSelectors: selectors.describe('CSS selectors of elements that are never main text.'),
    ignorePhrases: phrases.describe('Not counted, whatever their case and punctuation.'),
    keepHtml: z.boolean().describe("Whether a page's HTML is stored beside its text, without scripts and styles."),
    meaning: z.boolean().describe('Whether pages are also matched by meaning, to find rewrites and translations.'),
    preferredFolders: folders.describe('Hosts or folders whose pages are the ones to keep. The first counts most.'),
    acceptedFolders: folders.describe('Hosts or folders whose pages are meant to be like others.'),
    onDuplicate: z.enum(DECISIONS).describe('For `prepublish`: the decision on a duplicate.'),
    minOriginality: z.number().min(0).max(1).describe('For `prepublish`: originality below this is low.'),
    onLowOriginality: z.enum(DECISIONS).describe('For `prepublish`: the decision on low originality.'),
    onRewrite: z.enum(DECISIONS).describe('For `prepublish`, with `meaning`: the decision on a rewrite.'),
    onOther: z.enum(DECISIONS).describe('For `prepublish`: the decision on any other draft.'),
    warnOnly: z.boolean().describe('For `prepublish`: whether every `block` becomes `warn`.'),
  })
  .meta({ id: 'Settings' });

export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  method: 'passages',
  threshold: 0.6,
  minSegments: 4,
  maxWeightDistance: 0.05,
  keywordCount: 10,
  includeSelectors: [],
  excludeSelectors: [],
  ignorePhrases: [],
  keepHtml: true,
  meaning: false,
  preferredFolders: [],
  acceptedFolders: [],
  onDuplicate: 'block',
  minOriginality: 0.7,
  onLowOriginality: 'warn',
  onRewrite: 'warn',
  onOther: 'allow',
  warnOnly: false,
};

export const SettingsChange = z
  .strictObject({ settings: Settings.partial().default({}) })
  .meta({ id: 'SettingsChange' });

/** The settings that a query string can override. */
export const ruleOverrides = {
  method: Settings.shape.method.optional(),
  // Only clusters rest on stored pairs, so only they are bound by the floor.
  threshold: numeric(z.number().gt(0).max(1).optional()).describe('For `passages`: the least similarity.'),
  minSegments: numeric(Settings.shape.minSegments.optional()),
  maxWeightDistance: numeric(Settings.shape.maxWeightDistance.optional()),
};

export const clusterOverrides = { ...ruleOverrides, threshold: numeric(Settings.shape.threshold.optional()) };

export const selectorList = Selector.transform((selector) => [selector]).optional();

/** What `analyze` and `compare` take, to try settings before a collection is given them. */
export const analysisOverrides = {
  collection: CollectionName.optional().describe('The collection whose settings and template apply.'),
  keywordCount: numeric(Settings.shape.keywordCount.optional()),
  includeSelectors: selectorList.describe('CSS selectors, separated by commas.'),
  excludeSelectors: selectorList.describe('CSS selectors, separated by commas.'),
};

/** `settings` with those of the overrides that are set. */
export function overridden(settings: Settings, overrides: Partial<Settings>): Settings {
  const set = Settings.keyof().options.flatMap((name) =>
    overrides[name] === undefined ? [] : [[name, overrides[name]] as const],
  );
  return { ...settings, ...Object.fromEntries(set) };
}

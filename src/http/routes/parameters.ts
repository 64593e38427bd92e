import { z } from 'zod';
import { numeric } from '../../contract/page.js';
import { CollectionName, clusterOverrides, ruleOverrides } from '../../contract/settings.js';

export const COLLECTION_PATH = '/v1/collections/{collection}';

export const collectionParams = { collection: CollectionName };

export const PAGE_PATH = `${COLLECTION_PATH}/pages/{id}`;

export const pageParams = { ...collectionParams, id: z.string().describe('Percent-encoded; it may be a whole URL.') };

export const scope = {
  ...clusterOverrides,
  scan: z
    .string()
    .optional()
    .describe("A scan's id: its pages alone. A finished scan's findings and overview are as they were at its end."),
};

export const searchParameter = z
  .string()
  .max(2048)
  .optional()
  .describe("Words that must all be in a page's id, URL or title, whatever their case and accents.");

/** It travels as text, and is declared as a boolean, so that a generated client takes one. */
export function yesOrNo(): z.ZodType<boolean | undefined>;
export function yesOrNo(usual: boolean): z.ZodType<boolean>;
export function yesOrNo(usual?: boolean): z.ZodType<boolean | undefined> {
  const flag = z.stringbool();
  return (usual === undefined ? flag.optional() : flag.default(usual)).meta({ type: 'boolean' });
}

export const offset = numeric(z.int().min(0).optional()).describe('How many items to pass over.');

const limit = (usual: number): z.ZodType<number> => numeric(z.int().min(1).max(1000).default(usual));

export const paging = { limit: limit(100), cursor: z.string().optional().describe('The `next` of the answer before.') };

export const checkOptions = { ...ruleOverrides, limit: limit(20).describe('The most matches to list.') };

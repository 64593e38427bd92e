import { z } from 'zod';
import { numeric } from '../../contract/page.js';
import { CollectionName, ruleOverrides } from '../../contract/settings.js';

export const COLLECTION_PATH = '/v1/collections/{collection}';

export const inCollection = { collection: CollectionName };

const limit = (usual: number): z.ZodType<number> => numeric(z.int().min(1).max(1000).default(usual));

export const paging = { limit: limit(100), cursor: z.string().optional().describe('The `next` of the answer before.') };

export const checkOptions = { ...ruleOverrides, limit: limit(20).describe('The most matches to list.') };

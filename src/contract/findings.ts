import { z } from 'zod';
import { listOf } from './answers.js';

export const Finding = z
  .object({ kind: z.string(), urls: z.array(z.string()), advice: z.string() })
  .meta({ id: 'Finding' });

export const FindingList = listOf(Finding);

export type Finding = z.infer<typeof Finding>;
export type FindingKind = Finding['kind'];
export type FindingList = z.infer<typeof FindingList>;
export type RedirectFormat = 'nginx' | 'apache' | 'netlify';

import { z } from 'zod';
import { LONGEST_URL, parseWebUrl } from '../util/url.js';
import { Match, PageSummary } from './answers.js';
import { Scan } from './scan.js';

export const EVENT_TYPES = ['duplicate.found', 'scan.finished'] as const;

/** Not normalised as a page's is: a receiver may depend on every parameter, and on their order. */
const Receiver = z
  .string()
  .max(LONGEST_URL, { abort: true })
  .refine((url) => parseWebUrl(url) !== undefined, { message: 'must be an absolute http or https URL', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, 'must not hold a user name or password');

const events = z.array(z.enum(EVENT_TYPES)).min(1).max(10);

export const WebhookRequest = z
  .strictObject({ url: Receiver, events: events.default([...EVENT_TYPES]) })
  .meta({ id: 'WebhookInput', example: { url: 'https://example.com/hooks/pageprint' } });

export const Webhook = z
  .object({
    id: z.string(),
    url: z.string(),
    events,
    active: z.boolean().describe('False once its receiver has answered 410 Gone.'),
    createdAt: z.string(),
  })
  .meta({ id: 'Webhook' });

export const NewWebhook = Webhook.extend({
  secret: z.string().describe('The Standard Webhooks signing secret, which is shown only this once.'),
}).meta({ id: 'NewWebhook' });

const DELIVERY_STATES = ['pending', 'delivered', 'failed'] as const;

export const Delivery = z
  .object({
    id: z.string().describe('The `webhook-id` header, the same at each attempt.'),
    type: z.string(),
    status: z.enum(DELIVERY_STATES),
    attempts: z.int().min(0),
    createdAt: z.string(),
    nextAttemptAt: z.string().nullable(),
    detail: z.string().nullable().describe('How the last attempt ended.'),
  })
  .meta({ id: 'Delivery' });

const event = <Type extends string, Data extends z.ZodRawShape>(
  type: Type,
  data: Data,
): z.ZodObject<{ type: z.ZodLiteral<Type>; timestamp: z.ZodString; data: z.ZodObject<Data> }> =>
  z.object({ type: z.literal(type), timestamp: z.string(), data: z.object(data) });

const collection = z.string();

export const WebhookEvent = z
  .discriminatedUnion('type', [
    event('duplicate.found', {
      collection,
      page: PageSummary.pick({ id: true, url: true, title: true }),
      duplicates: z
        .array(Match.pick({ id: true, url: true, title: true, similarity: true }))
        .describe('Up to 20 pages that it did not duplicate before, the most similar first.'),
    }),
    event('scan.finished', { collection, scan: Scan }),
    event('webhook.test', { collection }),
  ])
  .meta({ id: 'WebhookEvent' });

export type EventType = (typeof EVENT_TYPES)[number];
export type WebhookInput = z.input<typeof WebhookRequest>;
export type WebhookRequest = z.output<typeof WebhookRequest>;
export type Webhook = z.infer<typeof Webhook>;
export type NewWebhook = z.infer<typeof NewWebhook>;
export type Delivery = z.infer<typeof Delivery>;
export type WebhookEvent = z.infer<typeof WebhookEvent>;

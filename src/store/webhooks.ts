import type { Delivery, EventType } from '../contract/webhooks.js';

/** Times are milliseconds since 1970. */
export interface NewHook {
  collection: number;
  id: string;
  url: string;
  events: EventType[];
  /** Kept as it is, since each delivery is signed with it. */
  secret: string;
  active: boolean;
  createdAt: number;
}

export interface Hook extends NewHook {
  key: number;
  collectionName: string;
}

export interface StoredDelivery extends Pick<Delivery, 'id' | 'type' | 'status' | 'attempts' | 'detail'> {
  key: number;
  hook: number;
  /** The event as JSON. It is final from the first attempt on, and empty after the last: it quotes pages. */
  body: string;
  createdAt: number;
  /** Null once it has ended. */
  dueAt: number | null;
}

/** Webhooks and collections are named by their keys. */
export interface WebhookReader {
  /** In the order of their ids. */
  of(collection: number): Promise<Hook[]>;
  /** The active ones that have a delivery due, of every collection. */
  withDue(now: number): Promise<Hook[]>;
  /** The delivery that has been due the longest. */
  nextDue(hook: number, now: number): Promise<StoredDelivery | undefined>;
  /** The newest first. */
  deliveries(hook: number, beforeKey: number, limit: number): Promise<StoredDelivery[]>;
  hasEndedBefore(createdAt: number): Promise<boolean>;
}

export interface WebhookWriter extends WebhookReader {
  create(hook: NewHook): Promise<void>;
  setActive(hook: number, active: boolean): Promise<void>;
  delete(hook: number): Promise<void>;

  enqueue(delivery: Omit<StoredDelivery, 'key'>): Promise<void>;
  /** A delivery that was deleted meanwhile stays so. */
  save(delivery: StoredDelivery): Promise<void>;
  drop(delivery: number): Promise<void>;
  /** Those that wait for their first attempt are due by `now`. */
  release(hook: number, now: number): Promise<void>;
  failPending(hook: number, detail: string): Promise<void>;
  deleteEndedBefore(createdAt: number, limit: number): Promise<void>;
}

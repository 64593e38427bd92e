import type { Context } from 'hono';
import { createContext, useContext, type Child } from 'hono/jsx';
import { z } from 'zod';
import { Client } from '../client/client.js';
import type { RuleQuery } from '../client/inputs.js';
import type { Collection } from '../contract/answers.js';
import { EVERY_COLLECTION, hasRole, type Caller, type Role } from '../contract/keys.js';
import { parse } from '../contract/problem.js';
import { pagesReadBy, type Scan } from '../contract/scan.js';
import { clusterOverrides } from '../contract/settings.js';
import { isUnusedBy } from '../core/match/methods.js';
import { Places } from './places.js';
import type { Sent } from './sent.js';
import type { Service } from './service.js';
import { BrowserSession } from './session.js';
import type { Latest, SlowAnswers } from './slow-answers.js';

const NOBODY: Caller = { name: null, access: {}, rateLimit: null };

export interface Screen {
  title: string;
  lead?: Child;
  /** Beside the title. */
  tools?: Child;
  parent?: { label: string; href: string };
  body: Child;
}

/** A string is the address to go on to. */
export type Shown = Screen | Response | string;

export interface View {
  path: string;
  /** The entry of the menu under which it stands. */
  section?: string;
  /** In the path's collection, or else in every collection. `none` needs no sign-in. */
  role: Role | 'any' | 'none';
  show(visit: Visit): Promise<Shown>;
  /** Its forms, by the `do` of their address. */
  actions?: Record<string, (visit: Visit, sent: Sent) => Promise<Shown>>;
  /** The one of those that reads its own request. */
  streams?: string;
  /** The fields in which people type long texts, which no failure may lose. */
  drafts?: string[];
}

/** A form that was refused, to be shown again as it was filled in. */
export interface Refusal {
  action: string;
  sent: Sent;
  cause: string;
}

/** One request of one visitor. */
export class Visit {
  readonly http: Context;
  readonly session: BrowserSession;
  readonly client: Client;
  readonly query: Partial<Record<string, string>>;
  /** The collection's; empty outside one. */
  readonly name: string;
  /** When the visitor first asked for this view, which may have kept them waiting since. */
  readonly since: number;
  places: Places;
  rule: RuleQuery = {};
  caller = NOBODY;
  isSignedIn = false;
  refusal: Refusal | undefined;
  #collection: Collection | undefined;
  readonly #slow: SlowAnswers;

  constructor(c: Context, service: Service, slow: SlowAnswers) {
    this.http = c;
    this.session = new BrowserSession(c, service);
    this.client = new Client({
      url: 'http://localhost',
      timeoutMs: Infinity,
      fetch: (request) => service.fetch(request, this.caller),
    });
    this.query = Object.fromEntries(Object.entries(c.req.query()).filter(([, value]) => value !== ''));
    this.name = c.req.param('collection') ?? '';
    const [asked, now] = [Number(this.query.since), Date.now()];
    this.since = asked < now ? asked : now;
    this.places = new Places(new URL(c.req.url), this.name, {});
    this.#slow = slow;
  }

  /** False for a visitor who must sign in first. */
  async identify(): Promise<boolean> {
    const caller = await this.session.caller();
    this.caller = caller ?? NOBODY;
    this.isSignedIn = caller !== undefined && (await this.session.isNeeded());
    return caller !== undefined;
  }

  async enterCollection(): Promise<void> {
    this.#collection = await this.client.getCollection(this.name);
    this.rule = this.ruleIn(this.query);
    this.places = new Places(new URL(this.http.req.url), this.name, this.rule);
  }

  /** Where some fields differ from the collection's rule. */
  ruleIn(fields: Partial<Record<string, string>>): RuleQuery {
    const { settings } = this.collection;
    const asked = parse(z.object(clusterOverrides), fields, 'address');
    // A form also sends the fields that it hides.
    const overrides = Object.entries(asked).filter(([name]) => !isUnusedBy(asked.method ?? settings.method, name));
    return Object.fromEntries(
      overrides.filter(([name, value]) => value !== undefined && value !== settings[name as keyof RuleQuery]),
    );
  }

  get isInCollection(): boolean {
    return this.#collection !== undefined;
  }

  get collection(): Collection {
    if (this.#collection === undefined) throw new Error('This view is outside any collection.');
    return this.#collection;
  }

  /** What makes two pages duplicates in this view. */
  get ruleInForce(): Required<RuleQuery> {
    const { method, threshold, minSegments, maxWeightDistance } = this.collection.settings;
    return { method, threshold, minSegments, maxWeightDistance, ...this.rule };
  }

  may(role: Role, collection = this.name || EVERY_COLLECTION): boolean {
    return hasRole(this.caller, role, collection);
  }

  /** The scan whose options a form starts with: the one that the address names, else the last of a site that gave pages. */
  async scanToRepeat(): Promise<Scan | undefined> {
    if (this.query.like !== undefined) return this.client.getScan(this.name, this.query.like);
    return (await this.client.listScans(this.name)).items.find((scan) => scan.url !== null && pagesReadBy(scan) > 0);
  }

  /** For an answer that takes long in a large collection. Visitors share it, so the view must need the role that it does. */
  latest<Value>(question: unknown[], ask: () => Promise<Value>): Promise<Latest<Value>> {
    return this.#slow.get(JSON.stringify([this.name, this.rule, question]), this.since, ask);
  }
}

export const VisitContext = createContext<Visit | undefined>(undefined);

export function useVisit(): Visit {
  const visit = useContext(VisitContext);
  if (visit === undefined) throw new Error('This part cannot stand in a report.');
  return visit;
}

// What the plugin uses of Payload. It is described here, so that pageprint builds and installs without Payload;
// integrations/payload/site/types.ts proves that the real types fit.

export type Id = string | number;
export type Doc = Record<string, unknown>;

export const isRecord = (value: unknown): value is Doc =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const recordsIn = (value: unknown): Doc[] => (Array.isArray(value) ? value.filter(isRecord) : []);

/** A field, a tab or a block. */
export interface Field {
  type?: string;
  name?: string;
  slug?: string;
  localized?: boolean;
  hidden?: boolean;
  virtual?: boolean | string;
  access?: { read?: unknown; update?: unknown };
  admin?: object;
  fields?: Field[];
  tabs?: Field[];
  blocks?: Field[];
  blockReferences?: (Field | string)[];
}

export interface Collection {
  slug: string;
  fields: Field[];
  admin?: { useAsTitle?: string };
  upload?: unknown;
  versions?: boolean | { drafts?: boolean | { localizeStatus?: boolean } };
  hooks?: { [Name in keyof Hooks]?: unknown[] };
}

/** The public functions ask for no more than this, because a site's generated types narrow all the rest. */
export interface PayloadInstance {
  config: { custom?: Doc };
  db: object;
}

export interface Config {
  collections?: Collection[];
  blocks?: Field[];
  custom?: Doc;
  onInit?(payload: PayloadInstance): void | Promise<void>;
}

type TransactionId = Id | Promise<Id>;

/** What a call takes of a request, to run as its user and in its transaction. */
export interface Scope {
  transactionID?: TransactionId;
  context?: Doc;
}

export interface Request extends Scope {
  payload: Payload;
  user: object | null;
  locale?: string | null;
  context: Doc;
  t(key: never, variables?: never): string;
}

interface Access {
  collection: string;
  req?: Scope;
  locale?: string;
  fallbackLocale?: false;
  depth?: number;
  draft?: boolean;
}

export interface Payload {
  config: {
    serverURL: string;
    admin: { user: string };
    blocks?: Field[];
    custom?: Doc;
    localization?: false | { defaultLocale: string; localeCodes: string[] };
  };
  collections: Record<string, { config: Collection; customIDType?: string }>;
  logger: { warn(message: string): void; error(message: string): void };
  db: {
    bulkOperationsSingleTransaction?: boolean;
    defaultIDType: string;
    name: string;
    transactionOptions?: unknown;
    /** The open transactions. */
    sessions?: object;
    beginTransaction(): Promise<Id | null>;
    commitTransaction(id: TransactionId): Promise<void>;
    rollbackTransaction(id: TransactionId): Promise<void>;
    count(args: { collection: string; req?: Scope }): Promise<{ totalDocs: number }>;
    create(args: { collection: string; data: Doc; req?: Scope }): Promise<unknown>;
    deleteMany(args: { collection: string; where: object }): Promise<void>;
    find(args: { collection: string; where?: object; sort?: unknown; limit?: number }): Promise<{ docs: { id: Id }[] }>;
    findOne(args: { collection: string; where?: object; req?: Scope }): Promise<object | null>;
  };
  findByID(args: Access & { id: Id; disableErrors?: boolean }): Promise<object | null>;
  findVersionByID(args: Access & { id: string }): Promise<{ version: object }>;
  update(args: Access & { id: Id; data: Doc }): Promise<unknown>;
  destroy(): Promise<void>;
}

interface InHook {
  collection: Collection;
  req: Request;
}

export interface Hooks {
  beforeOperation(hook: InHook & { operation: string; args: object }): void;
  beforeChange(hook: InHook & { operation: 'create' | 'update'; data: Doc; originalDoc?: Doc }): Promise<Doc>;
  afterChange(hook: InHook & { operation: 'create' | 'update'; doc: Doc & { id: Id } }): Promise<void>;
  beforeDelete(hook: InHook & { id: Id }): Promise<void>;
  afterDelete(hook: InHook & { id: Id }): Promise<void>;
  afterOperation<Hook extends InHook & { operation: string; args: object; result: unknown }>(
    hook: Hook,
  ): Promise<Hook['result']>;
  afterError(hook: { error: Error }): { response: { errors: { name: string; message: string; data: Doc }[] } } | void;
}

export const draftsOf = ({ versions }: Collection): boolean | { localizeStatus?: boolean } =>
  (typeof versions === 'object' && versions.drafts) ?? false;

export function hasStatusByLocale(collection: Collection): boolean {
  const drafts = draftsOf(collection);
  return typeof drafts === 'object' && drafts.localizeStatus === true;
}

/** `shared` are the config's blocks, which a field may name by slug. */
export const blocksOf = (field: Field, shared: Field[]): Field[] =>
  (field.blockReferences ?? field.blocks ?? []).flatMap((block) =>
    typeof block === 'string' ? shared.filter(({ slug }) => slug === block) : block,
  );

/** The Local API changes the locale of a request that it is given, so it gets one of its own. */
export function scopeOf({ transactionID, user, context }: Request): Scope & Pick<Request, 'user'> {
  return { transactionID, user, context: { ...context } };
}

/** Where the database has no transactions, the id is a promise that never gave one. */
export const inTransaction = ({ transactionID }: Scope): boolean =>
  typeof transactionID === 'string' || typeof transactionID === 'number';

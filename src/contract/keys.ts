import { z } from 'zod';
import { CollectionName } from './settings.js';

/** Each may do all that those before it may. */
export const ROLES = ['check', 'write', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const EVERY_COLLECTION = '*';

export const DEFAULT_RATE_LIMIT = 600;

/** How long a browser stays signed in. */
export const SESSION_SECONDS = 14 * 24 * 3600;

export const newKeyId = (): string => crypto.randomUUID().slice(-12);

const MOST_GRANTS = 100;

export const Access = z
  .record(z.union([z.literal(EVERY_COLLECTION), CollectionName]), z.enum(ROLES).meta({ id: 'Role' }), {
    error: ({ code }) => (code === 'invalid_key' ? 'must be "*" or a collection name, in lower case' : undefined),
  })
  .refine((access) => Object.keys(access).length > 0, 'must name a collection, or "*" for all')
  .refine((access) => Object.keys(access).length <= MOST_GRANTS, `must name at most ${MOST_GRANTS} collections`)
  .describe('The role in each collection. "*" stands for all of them.');

/** The collections that are given less than the role in every collection, which holds there too. */
export const understated = (access: Access): string[] =>
  Object.keys(access).filter((name) => ROLES.indexOf(access[name]) < ROLES.indexOf(access[EVERY_COLLECTION]));

export const understatementOf = (access: Access, name: string): string =>
  `"${access[name]}" in ${name} is less than "${access[EVERY_COLLECTION]}" in every collection, which holds there too`;

/** Without the roles that say less than the key may do, which earlier releases stored. */
export const effectiveAccess = (access: Access): Access =>
  Object.fromEntries(Object.entries(access).filter(([name]) => !understated(access).includes(name)));

const rateLimit = z.int().min(1).max(1_000_000).describe('Requests a minute.');

export const KeyRequest = z
  .strictObject({
    name: z
      .string()
      // As a `pattern`, it would reach generated clients, whose languages lack these classes.
      .refine((name) => /^[^\p{Cc}\p{Cs}]{1,100}$/u.test(name), 'must be 1 to 100 characters on one line')
      .describe('What the key is for, in 1 to 100 characters on one line.'),
    access: Access.superRefine((access, context) => {
      for (const name of understated(access)) context.addIssue(understatementOf(access, name));
    }),
    rateLimit: rateLimit.default(DEFAULT_RATE_LIMIT),
    id: z
      .string()
      .regex(/^[0-9a-f]{12}$/, 'must be 12 hexadecimal digits, in lower case')
      .optional()
      .describe('Random by default. With one of your own, a request that is sent twice makes one key.'),
  })
  .meta({ id: 'KeyInput', example: { name: 'wordpress', access: { blog: 'write', shop: 'check' } } });

export const Key = z
  .object({
    id: z.string(),
    name: z.string(),
    access: Access,
    rateLimit,
    createdAt: z.string(),
    revokedAt: z.string().nullable(),
  })
  .meta({ id: 'Key' });

export const NewKey = Key.extend({ key: z.string().describe('The key itself, which is shown only this once.') }).meta({
  id: 'NewKey',
});

export const Caller = z
  .object({
    name: z.string().nullable().describe('Null for PAGEPRINT_API_KEY, and where no key is needed.'),
    access: Access,
    rateLimit: rateLimit.nullable(),
  })
  .meta({ id: 'Caller' });

export function hasRole({ access }: Caller, role: Role, collection: string): boolean {
  return [collection, EVERY_COLLECTION].some(
    (name) => Object.hasOwn(access, name) && ROLES.indexOf(access[name]) >= ROLES.indexOf(role),
  );
}

export const managesKeys = ({ access, revokedAt }: Key): boolean =>
  revokedAt === null && access[EVERY_COLLECTION] === 'admin';

export type Access = z.infer<typeof Access>;
export type KeyInput = z.input<typeof KeyRequest>;
export type KeyRequest = z.output<typeof KeyRequest>;
export type Key = z.infer<typeof Key>;
export type NewKey = z.infer<typeof NewKey>;
export type Caller = z.infer<typeof Caller>;

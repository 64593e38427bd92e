import { STATUS_CODES } from 'node:http';
import { z } from 'zod';

/** Every error's stable code, with its HTTP status. */
export const PROBLEMS = {
  malformed_json: 400,
  malformed_request: 400,
  unauthorized: 401,
  forbidden: 403,
  foreign_host: 403,
  foreign_origin: 403,
  route_not_found: 404,
  collection_not_found: 404,
  page_not_found: 404,
  cluster_not_found: 404,
  block_not_found: 404,
  scan_not_found: 404,
  watch_not_found: 404,
  url_not_watched: 404,
  key_not_found: 404,
  webhook_not_found: 404,
  method_not_allowed: 405,
  collection_not_empty: 409,
  key_exists: 409,
  last_admin_key: 409,
  cluster_changed: 409,
  budget_spent: 409,
  scan_without_result: 409,
  too_large: 413,
  unsupported_media_type: 415,
  invalid_request: 422,
  not_text: 422,
  document_without_text: 422,
  document_locked: 422,
  document_damaged: 422,
  too_costly: 422,
  rate_limited: 429,
  internal_error: 500,
  overloaded: 503,
  store_unavailable: 503,
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

/** RFC 9457 asks for the phrases of RFC 9110, and Node may still have the older ones. */
const RENAMED_STATUSES: Partial<Record<number, string>> = { 413: 'Content Too Large', 422: 'Unprocessable Content' };

export const ProblemDocument = z
  .object({
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]).describe('Stable: programs may rely on it.'),
    detail: z.string().describe('The cause, and the field at fault.'),
    type: z.string(),
  })
  .meta({ id: 'Problem', description: 'An RFC 9457 problem document.' });

export type ProblemDocument = z.infer<typeof ProblemDocument>;

/** An error whose message is meant for the user. */
export class Problem extends Error {
  readonly code: ProblemCode;

  constructor(code: ProblemCode, detail: string, options?: ErrorOptions) {
    super(detail, options);
    this.code = code;
  }

  toDocument(): ProblemDocument {
    const status = PROBLEMS[this.code];
    return {
      type: 'about:blank',
      title: RENAMED_STATUSES[status] ?? STATUS_CODES[status] ?? 'Error',
      status,
      code: this.code,
      detail: this.message,
    };
  }
}

const MOST_ISSUES = 5;
const LONGEST_ISSUE = 300;

/** Of a union, the faults in the one alternative that has the input's type. Zod itself says only "Invalid input". */
function specific(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const meant = issue.errors.filter(
    (all) => !all.some(({ code, path }) => code === 'invalid_type' && path.length === 0),
  );
  return meant.length === 1 ? meant[0].map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] })) : [issue];
}

/** Zod checks the bounds of a value of the wrong type too, and those of any integer before the field's own. */
const isMoot = ({ code, path }: z.core.$ZodIssue, place: number, all: z.core.$ZodIssue[]): boolean =>
  (code === 'too_big' || code === 'too_small') &&
  all.some(
    (other, i) =>
      other.path.join('.') === path.join('.') && (other.code === 'invalid_type' || (other.code === code && i > place)),
  );

function invalid(error: z.ZodError, whole: string): Problem {
  const causes = error.issues
    .flatMap(specific)
    .slice(0, MOST_ISSUES)
    .filter((issue, place, all) => !isMoot(issue, place, all))
    .map(({ path, message }) => `${path.join('.') || whole}: ${message}`);
  return new Problem('invalid_request', causes.map((cause) => cause.slice(0, LONGEST_ISSUE)).join('; '));
}

/** Validates input, naming each field that is refused. `whole` is what the input as a whole is called. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown, whole: string): z.output<Schema> {
  const result = schema.safeParse(input);
  if (!result.success) throw invalid(result.error, whole);
  return result.data;
}

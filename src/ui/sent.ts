import { LARGEST_PAGE_BYTES, assertBodyArrived, readBounded, tooLarge } from '../contract/limits.js';
import { Problem } from '../contract/problem.js';

export const invalid = (field: string, cause: string): Problem => new Problem('invalid_request', `${field}: ${cause}`);

/** The fields of a form. */
export class Sent {
  readonly #fields: FormData;

  constructor(fields = new FormData()) {
    this.#fields = fields;
  }

  static async from(raw: Request): Promise<Sent> {
    if (Number(raw.headers.get('content-length')) > LARGEST_PAGE_BYTES) throw tooLarge('What you sent');
    if (raw.body === null) return new Sent();
    try {
      const bytes = await readBounded(raw.body.values({ preventCancel: true }), 'What you sent');
      assertBodyArrived(raw, bytes.length);
      if (bytes.length === 0) return new Sent();
      const headers = { 'content-type': raw.headers.get('content-type') ?? '' };
      return new Sent(await new Response(bytes as Uint8Array<ArrayBuffer>, { headers }).formData());
    } catch (cause) {
      throw cause instanceof Problem ? cause : new Problem('malformed_request', 'The form arrived broken.', { cause });
    }
  }

  /** As it was typed. */
  typed(name: string): string {
    const value = this.#fields.get(name);
    return typeof value === 'string' ? value.replaceAll('\r\n', '\n') : '';
  }

  /** Undefined if it was left empty. */
  text(name: string): string | undefined {
    return this.typed(name).trim() || undefined;
  }

  lines(name: string): string[] {
    return this.typed(name)
      .split('\n')
      .flatMap((line) => line.trim() || []);
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    if (text !== undefined && !Number.isFinite(Number(text))) throw invalid(name, 'must be a number');
    return text === undefined ? undefined : Number(text);
  }

  isTicked(name: string): boolean {
    return this.#fields.has(name);
  }

  namesFrom(prefix: string): string[] {
    return [...this.#fields.keys()].filter((name) => name.startsWith(prefix));
  }

  /** Undefined if none was chosen. */
  async file(name: string): Promise<{ name: string; bytes: Uint8Array } | undefined> {
    const file = this.#fields.get(name);
    if (file === null || typeof file === 'string' || file.name === '') return undefined;
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  }
}

export interface FetchRequest {
  /** An absolute URL. */
  url: string;
  /** GET, but for what a rendered page asks. */
  method?: string;
  body?: Uint8Array;
  /** By lower-case name. */
  headers: Record<string, string>;
  signal: AbortSignal;
  /** The longest wait for the answer's head, and then for each part of its body. */
  silenceMs: number;
  /** The longest wait for the server in all. Time that the reader spends between two parts is not counted. */
  totalMs: number;
  /** It is not worth a second attempt. */
  isOptional?: boolean;
  /** Called once it no longer waits for its turn at the host. */
  onTurn?: () => void;
}

export interface Reply {
  status: number;
  /** The values of a header, by its lower-case name; none if it is absent. */
  header(name: string): string[];
  headerNames: string[];
  /** Unpacked, and only as far as it is read. It throws a FetchFailure if the body breaks off. */
  body: AsyncIterable<Uint8Array>;
}

/** Where pages come from. It follows no redirect. */
export interface Transport {
  /** What `read` leaves of the body is dropped. An abort rejects with the signal's reason. */
  get<Result>(ask: FetchRequest, read: (reply: Reply) => Promise<Result>): Promise<Result>;
}

/** `blocked`: the address rule forbids it. `passing`: another attempt may succeed. `lasting`: it would not. */
export type FailureKind = 'blocked' | 'passing' | 'lasting';

/** Its message is for users, reads on after a URL and a colon, and never holds a header's value. */
export class FetchFailure extends Error {
  readonly kind: FailureKind;
  /** The server's last status, if it answered. */
  readonly status: number | undefined;

  constructor(kind: FailureKind, detail: string, status?: number) {
    super(detail);
    this.kind = kind;
    this.status = status;
  }
}

/** The request was not made, and its URL is left for later. */
export class Postponed extends Error {}

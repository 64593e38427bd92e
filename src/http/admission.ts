// Bounds what requests may hold at once. What finds no room is refused, and waits in no queue.
import { Problem } from '../contract/problem.js';

const MIB = 1024 * 1024;

/** Each kind of request has a room of its own, so that a flood of one kind shuts out no other. */
const USUAL_LIMITS = {
  /** Requests that have arrived whole and are not yet answered. */
  reads: 512,
  writes: 512,
  /** Batches and imports. */
  streams: 16,
  /** Each holds a snapshot of the store. */
  exports: 2,
  smallBodyBytes: 64 * MIB,
  largeBodyBytes: 96 * MIB,
};

type Limits = typeof USUAL_LIMITS;
type RoomName = keyof Limits;

const LARGE_BODY_BYTES = MIB;

/** A client that has fallen this far behind the least rate loses its place to one that needs it. */
const STALLED_MS = 5000;
const LEAST_BYTES_PER_MS = 64;

const KINDS_IN_WORDS = {
  reads: 'requests',
  writes: 'writes',
  streams: 'batches and imports',
  exports: 'exports',
  bodies: 'bodies of this size',
};

class Room {
  readonly size: number;
  readonly #shares = new Map<Reservation, number>();
  #used = 0;

  constructor(size: number) {
    this.size = size;
  }

  get used(): number {
    return this.#used;
  }

  /** Makes a reservation's share `amount`, if there is room. */
  hold(reservation: Reservation, amount: number): boolean {
    this.release(reservation);
    for (const other of this.#shares.keys()) {
      if (this.#used + amount <= this.size) break;
      other.evictIfStalled();
    }
    if (this.#used + amount > this.size) return false;
    this.#shares.set(reservation, amount);
    this.#used += amount;
    return true;
  }

  release(reservation: Reservation): void {
    this.#used -= this.#shares.get(reservation) ?? 0;
    this.#shares.delete(reservation);
  }
}

type Rooms = Record<RoomName, Room>;

export class Admission {
  readonly #rooms: Rooms;
  readonly #stalledMs: number;

  constructor(limits: Partial<Limits> = {}, stalledMs = STALLED_MS) {
    const sizes = Object.entries({ ...USUAL_LIMITS, ...limits });
    this.#rooms = Object.fromEntries(sizes.map(([name, size]) => [name, new Room(size)])) as Rooms;
    this.#stalledMs = stalledMs;
  }

  get load(): { room: string; used: number; size: number }[] {
    return Object.entries(this.#rooms).map(([room, { used, size }]) => ({ room, used, size }));
  }

  reservation(): Reservation {
    return new Reservation(this.#rooms, this.#stalledMs);
  }
}

/** What one request holds. */
export class Reservation {
  readonly #rooms: Rooms;
  readonly #stalledMs: number;
  #isStream = false;
  #behindMs = 0;
  #eviction: Problem | undefined;
  #wait: { since: number; interrupt: (reason: Problem) => void } | undefined;

  constructor(rooms: Rooms, stalledMs: number) {
    this.#rooms = rooms;
    this.#stalledMs = stalledMs;
  }

  /** For a request that goes at its client's pace. */
  enter(room: 'streams' | 'exports'): void {
    if (!this.#rooms[room].hold(this, 1)) throw this.refusal(room);
    this.#isStream = true;
  }

  /** Call it once the body is read, so that a slow sender takes no place from those who are ready. */
  begin(room: 'reads' | 'writes'): void {
    if (!this.#isStream && !this.#rooms[room].hold(this, 1)) throw this.refusal(room);
  }

  /** Gives whether there is room for a body that has grown to `bytes`. If not, the reservation holds none of it. */
  holdBody(bytes: number): boolean {
    const { smallBodyBytes, largeBodyBytes } = this.#rooms;
    if (bytes <= LARGE_BODY_BYTES) return smallBodyBytes.hold(this, bytes);
    smallBodyBytes.release(this);
    return largeBodyBytes.hold(this, bytes);
  }

  /** Waits for something that only the client can bring about. It fails if the reservation is evicted meanwhile. */
  async fromClient<Result>(step: Promise<Result>, bytesOf: (result: Result) => number): Promise<Result> {
    const since = performance.now() - this.#behindMs;
    const result = await new Promise<Result>((resolve, reject) => {
      step.then(resolve, reject);
      if (this.#eviction !== undefined) reject(this.#eviction);
      this.#wait = { since, interrupt: reject };
    }).finally(() => (this.#wait = undefined));
    this.#behindMs = Math.max(0, performance.now() - since - bytesOf(result) / LEAST_BYTES_PER_MS);
    return result;
  }

  evictIfStalled(): void {
    if (this.#wait === undefined || performance.now() - this.#wait.since < this.#stalledMs) return;
    this.#eviction = new Problem(
      'overloaded',
      'The request stalled or trickled while the service was full, and lost its place.',
    );
    this.#wait.interrupt(this.#eviction);
    this.leave();
  }

  refusal(kind: keyof typeof KINDS_IN_WORDS): Problem {
    return new Problem(
      'overloaded',
      `The service has as many ${KINDS_IN_WORDS[kind]} under way as it takes. Try again soon.`,
    );
  }

  leave(): void {
    for (const room of Object.values(this.#rooms)) room.release(this);
  }
}

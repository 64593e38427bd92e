/** `wanted`: it is still held, but another has asked for it. */
export type LeaseState = 'held' | 'wanted' | 'lost';

/**
 * What the replicas of a service settle among themselves. Nothing here is part of a transaction, and all of it may be
 * forgotten in a crash: a lease only keeps work from being done twice, and a host from being asked by two at once.
 */
export interface Coordinator {
  /**
   * Takes a lease that is free or has run out, and gives the note that its last holder left. Undefined if it is
   * refused. The first who is refused is next, for as long as it keeps asking.
   */
  take(name: string, holder: string, ms: number): Promise<{ note: string | null } | undefined>;
  /** The note is for whoever takes over, should this holder die. */
  renew(name: string, holder: string, ms: number, note: string | null): Promise<LeaseState>;
  /** A lease that has been lost stays as it is. */
  release(name: string, holder: string, note: string | null): Promise<void>;
  /** Counts a request against a limit and gives 0, or gives how many milliseconds it came too early. */
  spend(name: string, perMinute: number): Promise<number>;
}

/** One who was refused a lease loses its place if it does not ask again within this time. */
export const PLACE_KEPT_MS = 1000;

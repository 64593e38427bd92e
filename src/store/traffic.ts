/** From access logs, in all. */
export interface Logged {
  url: string;
  views: number;
  /** Googlebot's visits to the URL itself, and to it with tracking or session parameters. */
  crawls: number;
  variantCrawls: number;
}

/** From the last Search Console export that named the URL. */
export interface Searched {
  url: string;
  clicks: number;
  impressions: number;
}

export interface Traffic extends Logged {
  clicks: number | null;
  impressions: number | null;
}

/** Stands for one logged request: its time in seconds since 1970, and a 32-bit hash. */
export type RequestMark = [second: number, hash: number];

export interface TrafficReader {
  of(collection: number, url: string): Promise<Traffic | undefined>;
  /** In the order of their URLs. */
  all(collection: number, afterUrl: string, limit: number): Promise<Traffic[]>;
  /** The requests that were counted, in order. */
  marks(collection: number, after: RequestMark | undefined, limit: number): Promise<RequestMark[]>;
}

/** Each change of the figures raises the collection's revision. */
export interface TrafficWriter extends TrafficReader {
  /** Gives the indexes of the marks that are new. Of two equal ones, only the first can be. */
  markRequests(collection: number, marks: RequestMark[]): Promise<number[]>;
  addLogged(collection: number, counts: Logged[]): Promise<void>;
  putSearched(collection: number, rows: Searched[]): Promise<void>;
  clear(collection: number): Promise<void>;
}

/** The row under this name has the most clicks of any page of the origin that has none of its own. No page's URL has a fragment. */
export const unlistedOf = (origin: string): string => `${origin}/#unlisted`;

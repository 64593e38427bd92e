import type { Method } from '../methods.js';
import type { Matcher } from './matcher.js';
import { passageMatcher } from './passages.js';
import { segmentMatcher, variantMatcher } from './signatures.js';

export const MATCHERS: Matcher[] = [passageMatcher, segmentMatcher, variantMatcher];

export const matcherOf = (method: Method): Matcher => MATCHERS.filter(({ methods }) => methods.includes(method))[0];

/** By the matcher's name. */
export const matcherVersions = (): Record<string, number> =>
  Object.fromEntries(MATCHERS.map(({ name, version }) => [name, version]));

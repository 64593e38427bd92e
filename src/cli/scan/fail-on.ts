// What `--fail-on` takes.
import { InvalidArgumentError } from 'commander';
import { FINDING_KINDS, type FindingKind } from '../../contract/findings.js';
import { collectCommaList } from '../options.js';

const FAILURES: string[] = ['duplicates', 'errors', 'findings', ...FINDING_KINDS];

export function parseFailures(value: string, earlier: string[] | undefined): string[] {
  const kinds = collectCommaList(value, earlier);
  if (kinds.length === 0 || !kinds.every((kind) => FAILURES.includes(kind)))
    throw new InvalidArgumentError(`Allowed choices are ${FAILURES.join(', ')}.`);
  return kinds;
}

export const failingKindsOf = (failOn: string[] = []): FindingKind[] =>
  FINDING_KINDS.filter((kind) => failOn.includes(kind) || failOn.includes('findings'));

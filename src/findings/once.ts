import type { Audit } from './audit.js';

/** For work that several kinds of finding ask for. Its result lasts as long as the audit, and must not be changed. */
export function oncePerAudit<T extends object>(work: (audit: Audit) => T): (audit: Audit) => T {
  const results = new WeakMap<Audit, T>();
  return (audit) => {
    const result = results.get(audit) ?? work(audit);
    results.set(audit, result);
    return result;
  };
}

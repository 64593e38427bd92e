import { METHOD_VERSION } from '../../core/fingerprint/analysis.js';
import { blanked, findPhrases } from '../../core/fingerprint/ignored.js';
import { keysOfSentences, sentencesOf, type Sentence } from '../../core/fingerprint/sentences.js';
import { matcherVersions } from '../../core/match/matchers/matchers.js';
import { splitWords } from '../../core/text/words.js';
import type { StoredCollection } from '../../store/collections.js';
import type { Writer } from '../../store/store.js';
import type { Ruling } from '../../store/template.js';

/** The sentences of a ruling's block as the collection's pages have them: without its ignored phrases. */
export function sentencesOfRuling({ settings }: StoredCollection, { text }: Ruling): Sentence[] {
  const counted = blanked({ text, ignored: findPhrases(splitWords(text), settings.ignorePhrases ?? []) });
  return sentencesOf(counted, splitWords(counted));
}

/** Stores a ruling in the place of any with its id, and gives the keys of its sentences. */
export async function putRuling(writer: Writer, collection: StoredCollection, ruling: Ruling): Promise<number[]> {
  const keys = keysOfSentences(sentencesOfRuling(collection, ruling));
  await writer.deleteRuling(collection.key, ruling.id);
  await writer.addRuling(collection.key, ruling, keys);
  return keys;
}

/** Has every page reindexed. Its sentences may then have other keys, and so may those of the rulings. */
export async function outdateCollection(writer: Writer, collection: StoredCollection): Promise<void> {
  await writer.outdateAll(collection.key);
  await writer.setVersions(collection.key, {
    methodVersion: METHOD_VERSION,
    matchers: { versions: matcherVersions() },
  });
  for (const ruling of await writer.rulings(collection.key)) await putRuling(writer, collection, ruling);
}

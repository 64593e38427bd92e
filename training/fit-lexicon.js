// Logistic regression over the terms of blocks and of their elements' names, by AdaGrad.
import { nameWeight, termWeight } from '../dist/core/extract/model/lexicon.js';
import { randomNumbers } from './random.js';

/** A term of fewer sites would describe those sites, and not the web. */
const FEWEST_SITES = 6;
const EPOCHS = 3;
const RATE = 0.3;
const DAMPING = 0.02;
const LEAST_WEIGHT = 0.06;

const examplesByPage = new WeakMap();

/** Weights by term, in hundredths. */
export function fitLexicon(lessons) {
  const pages = lessons.filter((page) => !page.isAbridged);
  for (const page of pages) if (!examplesByPage.has(page)) examplesByPage.set(page, examplesOf(page));
  const slots = commonTerms(pages);
  const random = randomNumbers(1);
  const examples = pages
    .flatMap((page) => examplesByPage.get(page).examples)
    .map((example) => ({ example, place: random() }))
    .sort((a, b) => a.place - b.place);
  const weights = new Float64Array(slots.size);
  const squares = new Float64Array(slots.size).fill(DAMPING);
  const found = [];
  for (let epoch = 0; epoch < EPOCHS; epoch += 1) {
    for (const { example } of examples) {
      const { terms, values, label, weight } = example;
      let logOdds = 0;
      for (let i = 0; i < terms.length; i += 1) {
        found[i] = slots.get(terms[i]) ?? -1;
        if (found[i] >= 0) logOdds += weights[found[i]] * values[i];
      }
      const error = weight * (1 / (1 + Math.exp(-logOdds)) - label);
      for (let i = 0; i < terms.length; i += 1) {
        if (found[i] < 0) continue;
        squares[found[i]] += (error * values[i]) ** 2;
        weights[found[i]] -= (RATE * error * values[i]) / Math.sqrt(squares[found[i]]);
      }
    }
  }
  const telling = [...slots].filter(([term, slot]) => term >= 0 && Math.abs(weights[slot]) >= LEAST_WEIGHT);
  return new Map(telling.map(([term, slot]) => [term, Math.round(weights[slot] * 100) / 100]));
}

function commonTerms(pages) {
  const sites = new Map();
  for (const page of pages) {
    for (const term of examplesByPage.get(page).vocabulary) {
      if (!sites.has(term)) sites.set(term, new Set());
      sites.get(term).add(page.site);
    }
  }
  const common = [...sites].filter(([, { size }]) => size >= FEWEST_SITES);
  return new Map(common.map(([term], slot) => [term, slot]));
}

function examplesOf({ measures, labels }) {
  const { blocks, containers } = measures.outline;
  const examples = measures.open.flatMap((index, row) => {
    if (labels[row].weight === 0) return [];
    const { length, inlineTerms, container } = blocks[index];
    // A stand-in term takes up what the rules and the length already say, so that words learn only the rest.
    const reasonNumber = ['content', 'outsideContent', 'links'].indexOf(measures.ruling.reasons[index]) + 1;
    const terms = [-1 - reasonNumber - 4 * Math.min(8, Math.floor(Math.log2(length)))];
    const values = [3];
    const add = (some, weight) => some.forEach((term) => terms.push(term) && values.push(weight * termWeight(some)));
    add(measures.shapes[index].terms, 1);
    add(inlineTerms, 1);
    for (let at = container; at > 0; at = containers[at].parent) {
      add(containers[at].classTerms, nameWeight(measures, at));
      add(containers[at].otherTerms, nameWeight(measures, at));
    }
    return [{ terms: Int32Array.from(terms), values: Float32Array.from(values), ...labels[row] }];
  });
  return { examples, vocabulary: [...new Set(examples.flatMap(({ terms }) => [...terms]))] };
}

// What the model's second look sees: how its first look judged a block, and the blocks around it.
import { floats, integers } from '../../text/scratch.js';
import { measured, subtreeSums } from '../blocks/prose.js';
import { bestContainer } from '../main-text/rules.js';
import { parentOf, type PageMeasures } from './measures.js';
import { combine, type Features } from './row.js';
import { RangeSums, groupSums, highest, meetingPoints, products, fractionOf, valueAt } from './series.js';

/** A block's mass is the length of main text that it is expected to hold. */
interface FirstLook {
  chances: Float64Array;
  masses: Float64Array;
  mass: RangeSums;
  massIn: Float64Array;
  massOnPath: Float64Array;
}

const UNLIKELY_CHANCE = 0.3;
const GAP_BLOCKS = 3;

/** A block's claim to open the text grows with its length up to this, and halves at this mass from the headline. */
const FULL_PARAGRAPH = 250;
const HALVING_MASS = 1000;

export function contextFeatures(measures: PageMeasures, chances: Float64Array): Features {
  const masses = products(measures.lengths, chances);
  const first = {
    chances,
    masses,
    mass: new RangeSums(masses),
    massIn: subtreeSums(measures.outline, masses),
    massOnPath: groupSums(measures.pathGroups, masses),
  };
  return combine(
    ...[neighbourFeatures, kinFeatures, openingFeatures, stretchFeatures].map((group) => group(measures, first)),
  );
}

function neighbourFeatures({ lengths }: PageMeasures, { chances, mass }: FirstLook): Features {
  const length = new RangeSums(lengths);
  const bestChance = chances[highest(chances)];
  return (i, row) => {
    row.add('chance', chances[i]);
    row.add('chanceAgainstBest', fractionOf(chances[i], bestChance));
    row.add('previousChance', valueAt(chances, i - 1));
    row.add('nextChance', valueAt(chances, i + 1));
    row.add('chanceJustBefore', fractionOf(mass.between(i - 4, i), length.between(i - 4, i)));
    row.add('chanceJustAfter', fractionOf(mass.between(i + 1, i + 5), length.between(i + 1, i + 5)));
    row.add('chanceAround', mass.between(i - 12, i + 13) / length.between(i - 12, i + 13));
    row.add('massShareBefore', fractionOf(mass.between(0, i), mass.total));
    row.add('massShareAfter', fractionOf(mass.between(i + 1, lengths.length), mass.total));
    row.add('pageMass', mass.total);
  };
}

function kinFeatures(measures: PageMeasures, { masses, mass, massIn, massOnPath }: FirstLook): Features {
  const { outline, lengths, lengthIn, pathGroups, wider } = measures;
  const lengthOnPath = groupSums(pathGroups, lengths);
  const worth = floats(massIn.length);
  for (let index = 0; index < worth.length; index += 1)
    worth[index] = massIn[index] - UNLIKELY_CHANCE * lengthIn[index];
  const likeliest = bestContainer(outline, worth);
  const withLikeliest = meetingPoints(outline, likeliest);
  return (i, row) => {
    const parent = parentOf(measures, i);
    row.add('chanceOnPath', massOnPath[pathGroups[i]] / lengthOnPath[pathGroups[i]]);
    row.add('massShareOnPath', fractionOf(massOnPath[pathGroups[i]], mass.total));
    row.add('chanceOfSiblings', fractionOf(massIn[parent] - masses[i], lengthIn[parent] - lengths[i]));
    row.add('chanceOfCousins', fractionOf(massIn[wider[parent]] - masses[i], lengthIn[wider[parent]] - lengths[i]));
    row.add('massShareOfParent', fractionOf(massIn[parent], mass.total));
    row.add('widthWithLikeliest', lengthIn[withLikeliest[outline.blocks[i].container]] / lengthIn[likeliest]);
    row.add('massShareOfLikeliest', fractionOf(massIn[likeliest], mass.total));
  };
}

/** The paragraph that opens the text, which is soon after the headline. */
export function openingOf({ headline, lengths }: PageMeasures, chances: Float64Array): number {
  const mass = new RangeSums(products(lengths, chances));
  const claims = floats(lengths.length);
  for (let i = 0; i < lengths.length; i += 1) {
    const distance = Math.abs(mass.between(headline.block, i)) + (i < headline.block ? 2 * HALVING_MASS : 0);
    claims[i] = (chances[i] * chances[i] * Math.min(lengths[i], FULL_PARAGRAPH)) / (HALVING_MASS + distance);
  }
  return highest(claims);
}

/** What lies far from the opening, or looks unlike it, is often another text. */
function openingFeatures(measures: PageMeasures, { chances, masses, mass, massIn, massOnPath }: FirstLook): Features {
  const { outline, headline, lengthIn, pathGroups, items, inTeaser } = measures;
  const opening = openingOf(measures, chances);
  const withOpening = meetingPoints(outline, outline.blocks[opening].container);
  const likely = new RangeSums(chances);
  const body = parentOf(measures, opening);
  const story = Math.min(body, withOpening[outline.blocks[headline.block].container]);
  const running = products(
    masses,
    measured(outline.blocks, ({ container }) => Number(items[container] === 0 || items[container] === items[body])),
  );
  const runningIn = subtreeSums(outline, running);
  return (i, row) => {
    const meeting = withOpening[outline.blocks[i].container];
    row.add('isOnOpeningPath', Number(pathGroups[i] === pathGroups[opening]));
    row.add('openingPathMass', massOnPath[pathGroups[opening]]);
    row.add('openingPathShare', fractionOf(massOnPath[pathGroups[opening]], mass.total));
    row.add('openingChance', chances[opening]);
    row.add('unlikelyFromOpening', i - opening - likely.between(opening, i));
    const isItem = items[outline.blocks[i].container] > 0;
    // Signed, so that one question tells both where the block lies and how much running text speaks against it.
    row.add('bodyMass', meeting >= body ? -runningIn[body] : runningIn[body]);
    row.add('storyMass', meeting >= story ? -runningIn[story] : runningIn[story]);
    row.add('bodyMassBesideItem', isItem && meeting < body ? runningIn[body] : -1);
    row.add('bodyMassBesideTeaser', inTeaser[outline.blocks[i].container] ? runningIn[body] : -1);
    row.add('widthWithBody', lengthIn[meeting] / lengthIn[body]);
    row.add('chanceWithOpening', massIn[meeting] / lengthIn[meeting]);
    row.add('massShareWithOpening', fractionOf(massIn[meeting], mass.total));
  };
}

/** A stretch is a run of blocks that no series of unlikely ones interrupts. */
function stretchFeatures(_survey: PageMeasures, { chances, masses }: FirstLook): Features {
  const stretches = integers(masses.length);
  for (let i = 0, start = 0, unlikely = 0; i < masses.length; i += 1) {
    unlikely = chances[i] < UNLIKELY_CHANCE ? unlikely + 1 : 0;
    if (unlikely >= GAP_BLOCKS) start = i;
    stretches[i] = start;
  }
  const mass = groupSums(stretches, masses);
  const sureMass = groupSums(stretches, products(masses, chances));
  const best = highest(sureMass);
  return (i, row) => {
    const stretch = stretches[i];
    row.add('stretchMass', mass[stretch]);
    row.add('stretchChance', fractionOf(sureMass[stretch], mass[stretch]));
    row.add('stretchAgainstBest', fractionOf(sureMass[stretch], sureMass[best]));
    row.add('bestStretchChance', fractionOf(sureMass[best], mass[best]));
  };
}

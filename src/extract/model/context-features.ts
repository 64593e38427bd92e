// What the model's second look sees: how its first look judged a block, and the blocks around it.
import { subtreeSums } from '../prose.js';
import { bestContainer } from '../rules.js';
import {
  groupSums,
  meetingPoints,
  nearest,
  rangeSums,
  share,
  shifted,
  type Feature,
  type Features,
} from './features.js';
import { widerAncestors } from './page-features.js';
import type { Survey } from './survey.js';

/** A block that is this long and this likely anchors the text around it. */
const ANCHOR_LENGTH = 80;
const ANCHOR_CHANCE = 0.6;

export function contextFeatures(survey: Survey, chances: Float64Array): Features {
  const { outline, lengths, paths } = survey;
  const { blocks } = outline;
  const chance: Feature = (i) => chances[i];
  const length: Feature = (i) => blocks[i].length;
  // A block's mass is the length of main text that it is expected to hold.
  const mass: Feature = (i) => chances[i] * blocks[i].length;
  const [massIn, lengthIn] = [rangeSums(outline, mass), rangeSums(outline, length)];
  const masses = subtreeSums(outline, (_, i) => mass(i));
  const pathOf: Feature = (i) => paths[blocks[i].container];
  const [massOnPath, lengthOnPath] = [groupSums(outline, pathOf, mass), groupSums(outline, pathOf, length)];
  const root = bestContainer(
    outline,
    masses.map((sum, index) => sum - 0.3 * lengths[index]),
  );
  const meetings = meetingPoints(outline, root);
  const isAnchor = (i: number): boolean => chances[i] >= ANCHOR_CHANCE && blocks[i].length >= ANCHOR_LENGTH;
  const [before, after] = [nearest(outline, isAnchor, -1), nearest(outline, isAnchor, 1)];
  const tagsIn = rangeSums(outline, (i) => blocks[i].tagsBefore);
  const bestChance = chances.reduce((most, next) => Math.max(most, next));
  const features: Features = {
    chance,
    chanceAgainstBest: (i) => share(chances[i], bestChance),
    previousChance: shifted(outline, chance, -1),
    nextChance: shifted(outline, chance, 1),
    chanceJustBefore: (i) => share(massIn(i - 4, i), lengthIn(i - 4, i)),
    chanceJustAfter: (i) => share(massIn(i + 1, i + 5), lengthIn(i + 1, i + 5)),
    chanceAround: (i) => massIn(i - 12, i + 13) / lengthIn(i - 12, i + 13),
    chanceOnPath: (i) => massOnPath(i) / lengthOnPath(i),
    massShareOnPath: (i) => share(massOnPath(i), masses[0]),
    massShareBefore: (i) => share(massIn(0, i), masses[0]),
    massShareAfter: (i) => share(massIn(i + 1, blocks.length), masses[0]),
    pageMass: () => masses[0],
    tagsFromAnchor: (i) => (before[i] < 0 ? 1e4 : tagsIn(before[i] + 1, i + 1)),
    tagsToAnchor: (i) => (after[i] < 0 ? 1e4 : tagsIn(i + 1, after[i] + 1)),
    widthWithLikeliest: (i) => lengths[meetings[blocks[i].container]] / lengths[root],
    chanceOfLikeliest: () => masses[root] / lengths[root],
    massShareOfLikeliest: () => share(masses[root], masses[0]),
  };
  widerAncestors(survey).forEach((of, level) => {
    features[`chance${level}`] = (i) => share(masses[of[i]] - mass(i), lengths[of[i]] - length(i));
    features[`massShare${level}`] = (i) => share(masses[of[i]], masses[0]);
  });
  return features;
}

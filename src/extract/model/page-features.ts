// What the model sees of a block before any block has been judged.
import type { Hint } from '../hints.js';
import { addUpwards, proseOf, subtreeSums } from '../prose.js';
import { HEADINGS } from '../tags.js';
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
import { shapeOf } from './shape.js';
import type { Survey } from './survey.js';

const TOLD_TAGS = 'article main section header aside form li table figure blockquote pre dl noscript'.split(' ');
const TOLD_HINTS: Hint[] = ['content', 'furniture', 'suspect', 'comments', 'hidden'];

export function pageFeatures(survey: Survey): Features {
  const own = ownFeatures(survey);
  const others = [ancestorFeatures, enclosureFeatures, repetitionFeatures, headlineFeatures, rulingFeatures];
  return others.reduce((all, group) => Object.assign(all, group(survey)), {
    ...own,
    ...neighbourFeatures(survey, own),
  });
}

function ownFeatures({ outline: { blocks, containers }, shapes, counts }: Survey): Features {
  const nameOf = (i: number): string => containers[blocks[i].container].name;
  return {
    length: (i) => blocks[i].length,
    linkShare: (i) => blocks[i].linkShare,
    links: (i) => blocks[i].links,
    boldShare: (i) => blocks[i].boldShare,
    italicShare: (i) => blocks[i].italicShare,
    isInCard: (i) => Number(blocks[i].isInCard),
    linksWithinPage: (i) => Number(blocks[i].linksWithinPage),
    tagsBefore: (i) => blocks[i].tagsBefore,
    imagesBefore: (i) => blocks[i].imagesBefore,
    wordLength: (i) => share(blocks[i].length, shapes[i].words),
    digitShare: (i) => shapes[i].digits / blocks[i].length,
    capitalShare: (i) => shapes[i].capitals / blocks[i].length,
    symbolShare: (i) => shapes[i].symbols / blocks[i].length,
    commas: (i) => shapes[i].commas,
    stops: (i) => shapes[i].stops,
    opening: (i) => shapes[i].opening,
    ending: (i) => shapes[i].ending,
    isParagraph: (i) => Number(nameOf(i) === 'p'),
    isDivision: (i) => Number(nameOf(i) === 'div'),
    headingRank: (i) => (HEADINGS.has(nameOf(i)) ? 7 - Number(nameOf(i)[1]) : 0),
    hasClass: (i) => Number(containers[blocks[i].container].classes !== ''),
    linesOfElement: (i) => counts[blocks[i].container],
  };
}

function neighbourFeatures({ outline, prose }: Survey, own: Features): Features {
  const { blocks } = outline;
  const proseIn = rangeSums(outline, (i) => proseOf(blocks[i]));
  const linksIn = rangeSums(outline, own.linkShare);
  return {
    previousLength: shifted(outline, own.length, -1),
    nextLength: shifted(outline, own.length, 1),
    previousLinkShare: shifted(outline, own.linkShare, -1),
    nextLinkShare: shifted(outline, own.linkShare, 1),
    previousHeadingRank: shifted(outline, own.headingRank, -1),
    previousEnding: shifted(outline, own.ending, -1),
    tagsAfter: shifted(outline, own.tagsBefore, 1),
    proseJustBefore: (i) => proseIn(i - 5, i),
    proseJustAfter: (i) => proseIn(i + 1, i + 6),
    linksAround: (i) => linksIn(i - 5, i + 6),
    proseShareBefore: (i) => share(proseIn(0, i), prose[0]),
    proseShare: (i) => share(proseIn(i, i + 1), prose[0]),
    position: (i) => i / blocks.length,
    pageProse: () => prose[0],
  };
}

/** For each block, its three nearest ancestors that each hold more than the one before. */
export function widerAncestors({ outline: { blocks }, wider, counts }: Survey): number[][] {
  const parents = blocks.map(({ container }) => (counts[container] > 1 ? container : wider[container]));
  const grandparents = parents.map((container) => wider[container]);
  return [parents, grandparents, grandparents.map((container) => wider[container])];
}

function ancestorFeatures(survey: Survey): Features {
  const { outline, lengths, prose, counts, shapes } = survey;
  const linked = subtreeSums(outline, ({ length, linkShare }) => length * linkShare);
  const stops = subtreeSums(outline, (_, i) => shapes[i].stops);
  const [images, controls] = [new Float64Array(counts.length), new Float64Array(counts.length)];
  outline.containers.forEach((container, index) => {
    images[index] = container.images;
    controls[index] = container.controls;
  });
  addUpwards(outline, images);
  addUpwards(outline, controls);
  const features: Features = { pageLinkShare: () => linked[0] / lengths[0] };
  widerAncestors(survey).forEach((of, level) => {
    features[`proseShare${level}`] = (i) => share(prose[of[i]], prose[0]);
    features[`linkShare${level}`] = (i) => linked[of[i]] / lengths[of[i]];
    features[`blocks${level}`] = (i) => counts[of[i]];
    features[`lineLength${level}`] = (i) => lengths[of[i]] / counts[of[i]];
    features[`stops${level}`] = (i) => stops[of[i]] / counts[of[i]];
    features[`images${level}`] = (i) => images[of[i]] / counts[of[i]];
    features[`controls${level}`] = (i) => controls[of[i]] / counts[of[i]];
  });
  return features;
}

/** The share of the page's text in the innermost element of each kind around a block, or 2 if there is none. */
function enclosureFeatures({ outline: { blocks, containers }, lengths, prose }: Survey): Features {
  const told = [...TOLD_TAGS, ...TOLD_HINTS];
  const shares = new Float32Array(containers.length * told.length).fill(2, 0, told.length);
  const isOnPage = told.map(() => 0);
  containers.forEach(({ name, hint, parent }, index) => {
    if (index === 0 || lengths[index] === 0) return;
    const row = index * told.length;
    for (let kind = 0; kind < told.length; kind += 1) {
      const isOfKind = told[kind] === name || told[kind] === hint;
      shares[row + kind] = isOfKind ? share(prose[index], prose[0]) : shares[parent * told.length + kind];
      if (isOfKind) isOnPage[kind] = Math.max(isOnPage[kind], shares[row + kind]);
    }
  });
  const features: Features = {};
  told.forEach((name, kind) => (features[`in:${name}`] = (i) => shares[blocks[i].container * told.length + kind]));
  for (const name of ['article', 'content', 'comments'])
    features[`largest:${name}`] = () => isOnPage[told.indexOf(name)];
  return features;
}

/** Cards, comments and posts repeat a structure; an article's paragraphs share one path. */
function repetitionFeatures({ outline, paths, prose, counts }: Survey): Features {
  const { blocks, containers } = outline;
  const pathOf: Feature = (i) => paths[blocks[i].container];
  const proseOnPath = groupSums(outline, pathOf, (i) => proseOf(blocks[i]));
  const blocksOnPath = groupSums(outline, pathOf, () => 1);
  const copies = groupSums(
    outline,
    (i) => blocks[i].text,
    () => 1,
  );
  const placeSums = groupSums(
    outline,
    (i) => blocks[i].text,
    (i) => i,
  );
  const mostOnPath = blocks.reduce((most, _, i) => Math.max(most, proseOnPath(i)), 0);
  const twins = new Map<number, { count: number; prose: number; first: number }>();
  const groups = containers.map((_, index) => {
    if (counts[index] < 2) return undefined;
    const group = twins.get(paths[index]) ?? { count: 0, prose: 0, first: index };
    twins.set(paths[index], group);
    group.count += 1;
    group.prose += prose[index];
    return group;
  });
  // The outermost element that has twins is the item of a list.
  const items = new Int32Array(containers.length);
  for (let index = 1; index < containers.length; index += 1) {
    items[index] = items[containers[index].parent] || ((groups[index]?.count ?? 0) > 2 ? index : 0);
  }
  const itemOf: Feature = (i) => items[blocks[i].container];
  return {
    blocksOnPath,
    proseShareOnPath: (i) => share(proseOnPath(i), prose[0]),
    pathAgainstBest: (i) => share(proseOnPath(i), mostOnPath),
    bestPathShare: () => share(mostOnPath, prose[0]),
    lineLengthOnPath: (i) => proseOnPath(i) / blocksOnPath(i),
    copies,
    isLaterCopy: (i) => Math.sign(i - placeSums(i) / copies(i)),
    items: (i) => groups[itemOf(i)]?.count ?? 0,
    itemBlocks: (i) => (itemOf(i) === 0 ? 0 : counts[itemOf(i)]),
    listProseShare: (i) => share(groups[itemOf(i)]?.prose ?? 0, prose[0]),
    itemShareOfList: (i) => share(prose[itemOf(i)], groups[itemOf(i)]?.prose ?? 0),
  };
}

/** The block that repeats the title, or else the first h1, stands at the start of the content. */
function headlineFeatures({ outline, shapes, prose, open }: Survey): Features {
  const { blocks, containers, metadata } = outline;
  const title = new Set(shapeOf(metadata.title ?? '').terms);
  const description = new Set(shapeOf(metadata.description ?? '').terms);
  const countIn = (terms: Set<number>, i: number): number => {
    let count = 0;
    for (const term of shapes[i].terms) if (terms.has(term)) count += 1;
    return count;
  };
  const inTitle = blocks.map((_, i) => countIn(title, i));
  const likeness: Feature = (i) =>
    share(Math.min(inTitle[i], title.size), Math.max(shapes[i].terms.length, title.size));
  const nameOf = (i: number): string => containers[blocks[i].container].name;
  const claim: Feature = (i) =>
    likeness(i) * (HEADINGS.has(nameOf(i)) ? 1.5 : 1) * (1 - blocks[i].linkShare / 3) + (nameOf(i) === 'h1' ? 0.4 : 0);
  const headline = open.reduce((best, i) => (claim(i) > claim(best) ? i : best), 0);
  const meetings = meetingPoints(outline, blocks[headline].container);
  const proseIn = rangeSums(outline, (i) => proseOf(blocks[i]));
  const linksIn = rangeSums(outline, (i) => blocks[i].linkShare);
  const described = blocks.map((_, i) =>
    share(countIn(description, i), Math.max(shapes[i].terms.length, description.size)),
  );
  const mostDescribed = open.reduce((best, i) => (described[i] > described[best] ? i : best), 0);
  const meetingsWithLead = meetingPoints(outline, blocks[mostDescribed].container);
  const headings = nearest(outline, (i) => HEADINGS.has(nameOf(i)), -1);
  return {
    titleLikeness: likeness,
    titleTerms: (i) => inTitle[i],
    descriptionLikeness: (i) => described[i],
    headlineClaim: () => claim(headline),
    blocksFromHeadline: (i) => i - headline,
    proseFromHeadline: (i) => proseIn(headline, i),
    linksFromHeadline: (i) => linksIn(headline, i),
    shareWithHeadline: (i) => share(prose[meetings[blocks[i].container]], prose[0]),
    shareWithLead: (i) =>
      described[mostDescribed] < 0.5 ? -1 : share(prose[meetingsWithLead[blocks[i].container]], prose[0]),
    blocksFromHeading: (i) => i - headings[i],
  };
}

function rulingFeatures({ outline, ruling: { reasons, root }, prose, lengths }: Survey): Features {
  const { blocks } = outline;
  const meetings = meetingPoints(outline, root);
  const keptIn = rangeSums(outline, (i) => (reasons[i] === 'content' ? proseOf(blocks[i]) : 0));
  const kept = keptIn(0, blocks.length);
  return {
    ruledContent: (i) => Number(reasons[i] === 'content'),
    ruledFurniture: (i) => Number(!['content', 'outsideContent', 'links'].includes(reasons[i])),
    widthWithRoot: (i) => lengths[meetings[blocks[i].container]] / lengths[root],
    ruledProse: () => kept,
    ruledProseShare: () => share(kept, prose[0]),
    ruledShareBefore: (i) => share(keptIn(0, i), kept),
    ruledProseAfter: (i) => keptIn(i + 1, blocks.length),
  };
}

// What the model sees of a block before any block has been judged.
import { floats, integers } from '../../text/scratch.js';
import { addUpwards, isMostlyLinks } from '../blocks/prose.js';
import { isBoilerplate } from '../blocks/reasons.js';
import type { Shape } from '../blocks/shape.js';
import type { TextBlock } from '../blocks/text-block.js';
import { parentOf, type PageMeasures } from './measures.js';
import { combine, type Features } from './row.js';
import * as series from './series.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { RangeSums, groupSizes, groupSums, groupsOfTexts, highest, meetingPoints, fractionOf, valueAt } = series;

/** Ancestors that each hold more than the one before. */
const LEVELS = 3;

/** Elements, and hints, that the model is told of when they enclose a block. */
const ENCLOSURES = ['article', 'section', 'li', 'table', 'content', 'suspect', 'boilerplate', 'hidden', 'comments'];
const ENCLOSURE_NUMBERS = new Map(ENCLOSURES.map((kind, number) => [kind, number]));
const NOT_ENCLOSED = 2;

const DECLARED_TYPES = ['website', 'article', 'product'];

/** The dates and counts that come with each comment and teaser. */
export const isStamp = ({ length }: TextBlock, { digits }: Shape): boolean => length < 100 && digits >= 4;

export function pageFeatures(measures: PageMeasures): Features {
  const groups = [
    ownFeatures,
    ancestorFeatures,
    enclosureFeatures,
    pathFeatures,
    listFeatures,
    placeFeatures,
    rulingFeatures,
  ];
  return combine(...groups.map((group) => group(measures)));
}

function ownFeatures({ outline, shapes, lengths }: PageMeasures): Features {
  const { blocks, containers } = outline;
  const texts = groupsOfTexts(outline);
  const copies = groupSizes(texts);
  return (i, row) => {
    const block = blocks[i];
    const shape = shapes[i];
    const { name, isHeading, classes } = containers[block.container];
    row.add('length', block.length);
    row.add('linkShare', block.linkShare);
    row.add('links', block.links);
    row.add('italicShare', block.italicShare);
    row.add('isInCard', Number(block.isInCard));
    row.add('tagsBefore', block.tagsBefore);
    row.add('tagsAfter', i + 1 < blocks.length ? blocks[i + 1].tagsBefore : 0);
    row.add('imagesBefore', block.imagesBefore);
    row.add('digitShare', shape.digits / block.length);
    row.add('capitalShare', shape.capitals / block.length);
    row.add('symbolShare', shape.symbols / block.length);
    row.add('stops', shape.stops);
    row.add('ending', shape.ending);
    row.add('previousEnding', i > 0 ? shapes[i - 1].ending : 0);
    row.add('nextLength', valueAt(lengths, i + 1));
    row.add('element', name === 'div' ? -1 : name === 'p' ? 1 : name === 'pre' ? 2 : 0);
    row.add('headingRank', isHeading ? 7 - Number(name[1]) : 0);
    row.add('hasClass', Number(classes !== ''));
    row.add('copies', copies[texts[i]]);
    row.add('isLaterCopy', Number(texts[i] < i));
  };
}

function ancestorFeatures(measures: PageMeasures): Features {
  const { outline, lengthIn, proseIn, blocksIn, shapes, wider } = measures;
  const { blocks, containers } = outline;
  const linked = floats(containers.length);
  const stops = floats(containers.length);
  const stamps = floats(containers.length);
  for (let i = 0; i < blocks.length; i += 1) {
    const { container, length, linkShare } = blocks[i];
    linked[container] += length * linkShare;
    stops[container] += shapes[i].stops;
    if (isStamp(blocks[i], shapes[i])) stamps[container] += 1;
  }
  const images = floats(containers.length);
  const controls = floats(containers.length);
  for (let index = 0; index < containers.length; index += 1) {
    images[index] = containers[index].images;
    controls[index] = containers[index].controls;
  }
  for (const sums of [linked, stops, stamps, images, controls]) addUpwards(outline, sums);
  return (i, row) => {
    row.add('pageLinkShare', linked[0] / lengthIn[0]);
    for (let level = 0, at = parentOf(measures, i); level < LEVELS; level += 1, at = wider[at]) {
      row.add('ancestorProseShare', fractionOf(proseIn[at], proseIn[0]));
      row.add('ancestorLinkShare', linked[at] / lengthIn[at]);
      row.add('ancestorBlocks', blocksIn[at]);
      row.add('ancestorLineLength', lengthIn[at] / blocksIn[at]);
      row.add('ancestorStops', stops[at] / blocksIn[at]);
      row.add('ancestorStamps', stamps[at] / blocksIn[at]);
      row.add('ancestorImages', images[at] / blocksIn[at]);
      row.add('ancestorControls', controls[at] / blocksIn[at]);
    }
  };
}

/** The share of the page's prose in the innermost enclosure of each kind. */
function enclosureFeatures({ outline: { blocks, containers }, proseIn }: PageMeasures): Features {
  const kinds = ENCLOSURES.length;
  const shares = floats(kinds * containers.length).fill(NOT_ENCLOSED, 0, kinds);
  // Where each container's shares start. One that encloses nothing anew has its parent's.
  const starts = integers(containers.length);
  let largestContent = 0;
  for (let index = 1, free = kinds; index < containers.length; index += 1) {
    const { name, hint, parent } = containers[index];
    const byName = ENCLOSURE_NUMBERS.get(name) ?? -1;
    const byHint = hint === undefined ? -1 : (ENCLOSURE_NUMBERS.get(hint) ?? -1);
    starts[index] = starts[parent];
    if (byName < 0 && byHint < 0) continue;
    const proseShare = fractionOf(proseIn[index], proseIn[0]);
    for (let kind = 0; kind < kinds; kind += 1)
      shares[free + kind] = kind === byName || kind === byHint ? proseShare : shares[starts[parent] + kind];
    starts[index] = free;
    free += kinds;
    if (hint === 'content' || name === 'article') largestContent = Math.max(largestContent, proseShare);
  }
  return (i, row) => {
    row.add('largestContent', largestContent);
    const start = starts[blocks[i].container];
    for (let kind = 0; kind < kinds; kind += 1) row.add(ENCLOSURES[kind], shares[start + kind]);
  };
}

/** An article's paragraphs share one path and stand together. Teasers and comments share one too, but are scattered. */
function pathFeatures({ pathGroups, ruling, proseIn }: PageMeasures): Features {
  const prose = groupSums(pathGroups, ruling.prose);
  const blocks = groupSizes(pathGroups);
  const runs = floats(pathGroups.length);
  for (let i = 0; i < pathGroups.length; i += 1)
    if (i === 0 || pathGroups[i] !== pathGroups[i - 1]) runs[pathGroups[i]] += 1;
  const mostProse = prose[highest(prose)];
  return (i, row) => {
    const path = pathGroups[i];
    row.add('blocksOnPath', blocks[path]);
    row.add('scatterOfPath', runs[path] / blocks[path]);
    row.add('proseShareOnPath', fractionOf(prose[path], proseIn[0]));
    row.add('pathAgainstBest', fractionOf(prose[path], mostProse));
    row.add('bestPathShare', fractionOf(mostProse, proseIn[0]));
    row.add('lineLengthOnPath', prose[path] / blocks[path]);
  };
}

/** Each teaser has a link to its story, and each comment a date. The sections of a text have neither. */
function listFeatures({
  outline: { blocks },
  lists,
  items,
  proseIn,
  blocksIn,
  shapes,
  inTeaser,
}: PageMeasures): Features {
  const sizes = groupSizes(lists);
  const prose = groupSums(lists, proseIn);
  const linkedLines = floats(items.length);
  const stamps = floats(items.length);
  for (let i = 0; i < blocks.length; i += 1) {
    const item = items[blocks[i].container];
    if (item === 0) continue;
    if (isMostlyLinks(blocks[i])) linkedLines[item] = Math.max(linkedLines[item], blocks[i].length);
    if (isStamp(blocks[i], shapes[i])) stamps[item] = 1;
  }
  const linkedInList = groupSums(lists, linkedLines);
  const stampedInList = groupSums(lists, stamps);
  return (i, row) => {
    const item = items[blocks[i].container];
    const list = lists[item];
    row.add('isInTeaser', inTeaser[blocks[i].container]);
    row.add('items', sizes[list]);
    row.add('itemBlocks', item === 0 ? 0 : blocksIn[item]);
    row.add('listProseShare', fractionOf(prose[list], proseIn[0]));
    row.add('itemShareOfList', fractionOf(proseIn[item], prose[list]));
    row.add('linkedLineOfItems', item === 0 ? -1 : linkedInList[list] / sizes[list]);
    row.add('stampedItems', item === 0 ? -1 : stampedInList[list] / sizes[list]);
  };
}

function placeFeatures({ outline, ruling, proseIn, lengthIn, linkShares, headline, headings }: PageMeasures): Features {
  const { blocks, openGraph } = outline;
  const withHeadline = meetingPoints(outline, blocks[headline.block].container);
  const withLead = meetingPoints(outline, blocks[headline.lead].container);
  const prose = new RangeSums(ruling.prose);
  const links = new RangeSums(linkShares);
  const hasLead = headline.descriptionLikeness[headline.lead] >= 0.5;
  const type = DECLARED_TYPES.findIndex((name) => openGraph.type?.includes(name));
  return (i, row) => {
    const { container } = blocks[i];
    row.add('declaredType', type + (openGraph.isDated ? 0.5 : 0));
    row.add('pageProse', prose.total);
    row.add('proseShare', fractionOf(ruling.prose[i], prose.total));
    row.add('proseShareBefore', fractionOf(prose.between(0, i), prose.total));
    row.add('linksAround', links.between(i - 5, i + 6));
    row.add('titleLikeness', headline.titleLikeness[i]);
    row.add('descriptionLikeness', headline.descriptionLikeness[i]);
    row.add('headlineLikeness', headline.titleLikeness[headline.block]);
    row.add('headlineLength', blocks[headline.block].length);
    row.add('blocksFromHeadline', i - headline.block);
    row.add('proseFromHeadline', prose.between(headline.block, i));
    row.add('linksFromHeadline', links.between(headline.block, i));
    row.add('proseWithHeadline', fractionOf(proseIn[withHeadline[container]], prose.total));
    row.add('lengthWithHeadline', lengthIn[withHeadline[container]] / lengthIn[0]);
    row.add('proseWithLead', hasLead ? fractionOf(proseIn[withLead[container]], prose.total) : -1);
    row.add('blocksFromHeading', i - headings[i]);
    row.add('headingLinkShare', valueAt(linkShares, headings[i]));
  };
}

function rulingFeatures({ outline, ruling: { reasons, root, prose }, proseIn, lengthIn }: PageMeasures): Features {
  const withRoot = meetingPoints(outline, root);
  const keptProse = floats(prose.length);
  for (let i = 0; i < prose.length; i += 1) if (reasons[i] === 'content') keptProse[i] = prose[i];
  const kept = new RangeSums(keptProse);
  return (i, row) => {
    const reason = reasons[i];
    row.add('ruledContent', Number(reason === 'content'));
    row.add('ruledBoilerplate', Number(isBoilerplate(reason)));
    row.add('widthWithRoot', lengthIn[withRoot[outline.blocks[i].container]] / lengthIn[root]);
    row.add('ruledProse', kept.total);
    row.add('ruledProseShare', fractionOf(kept.total, proseIn[0]));
    row.add('ruledShareBefore', fractionOf(kept.between(0, i), kept.total));
    row.add('ruledProseAfter', kept.between(i + 1, prose.length));
  };
}

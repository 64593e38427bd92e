// Reads rows of `pages`. Every check and write reads several, and Drizzle's mapping costs more than the query.
import { sql, type SQL } from 'drizzle-orm';
import { NO_TEMPLATE, type TemplateRanges } from '../../core/template/ranges.js';
import type { PageRow, Staleness } from '../store.js';
import { prepareRaw, type Db } from './parameters.js';
import { pages } from './schema.js';

const COLUMNS = sql.raw(
  'pages.key, first_key, pages.id, url, title, lang, words, published_at, views, canonical, noindex, digest, sampled, stale, mask, own_shingles, headline, vocabulary, doubtful, markup',
);

type Values = [
  key: number,
  firstKey: number | null,
  id: string,
  url: string | null,
  title: string | null,
  lang: string,
  words: number,
  publishedAt: string | null,
  views: number | null,
  canonical: string | null,
  noindex: number,
  digest: string,
  sampled: number,
  stale: Staleness,
  mask: string | null,
  ownShingles: number,
  headline: string | null,
  vocabulary: string,
  doubtful: string,
  markup: string,
];

const rowOf = (values: Values): PageRow => ({
  key: values[0],
  firstKey: values[1] ?? values[0],
  id: values[2],
  url: values[3],
  title: values[4],
  lang: values[5],
  words: values[6],
  publishedAt: values[7],
  views: values[8],
  canonical: values[9],
  noindex: values[10] === 1,
  digest: values[11],
  sampled: values[12] === 1,
  stale: values[13],
  mask: values[14] === null ? NO_TEMPLATE : (JSON.parse(values[14]) as TemplateRanges),
  ownShingles: values[15],
  headline: values[16],
  vocabulary: values[17],
  doubtful: JSON.parse(values[18]) as PageRow['doubtful'],
  markup: JSON.parse(values[19]) as PageRow['markup'],
});

export type PageQuery = (parameters: Record<string, unknown>) => PageRow[];

export function preparePageQuery(db: Db, where: SQL, from: SQL = sql`${pages}`): PageQuery {
  const statement = prepareRaw<Values>(db, sql`SELECT ${COLUMNS} FROM ${from} WHERE ${where}`, { asArrays: true });
  return (parameters) => statement.all(parameters).map(rowOf);
}

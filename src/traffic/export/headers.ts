// Headers are only a help, for columns that were moved. In any other language, the order and the values decide.

const CLICKS = /cli[cq]|kli[kc]|kattint|tıklama|nhấp|клик|клік|κλικ|クリック|点击|點擊|클릭|คลิก|क्लिक|نقر|کلیک|קליק/i;
const IMPRESSIONS =
  /impres|vertoning|visning|exponering|eksponering|näyttö|wyświetl|zobrazen|megjelen|afișăr|gösterim|tayangan|hiển thị|показ|εμφανίσ|表示回数|展示|曝光|노출|การแสดงผล|इंप्रेशन|ظهور|הופעות|חשיפות/i;
const RATE = /ctr|rate\b|through|taux|tasa|taxa|率|률|%/i;
const POSITION = /posi[tcçsz]|po[sz][iy]|rank|позиц|順位|排名|순위/i;
const DIFFERENCE = /dif+[eé]r|change|delta|разниц/i;
const EARLIER = /previous|prior|last year|vorherig|pr[eé]c[eé]dent|anterior|vorige|poprzedni|предыдущ|前の/i;

export type Metric = 'clicks' | 'impressions' | 'rate' | 'other';

/** What a column holds, if its header tells. */
export function metricNamed(header: string): Metric | undefined {
  const name = header.normalize('NFC');
  if (POSITION.test(name) || DIFFERENCE.test(name) || EARLIER.test(name)) return 'other';
  if (RATE.test(name)) return 'rate';
  if (CLICKS.test(name)) return 'clicks';
  return IMPRESSIONS.test(name) ? 'impressions' : undefined;
}

/** Whether four headers are two metrics over two periods, as in "May X", "June X", "May Y" and "June Y". */
export function nameTwoPeriods(headers: string[]): boolean {
  const [a, b, c, d] = headers.map((header) => header.split(/\s+/));
  const without = (words: string[], others: string[]): string => words.filter((word) => !others.includes(word)).join();
  return (
    headers.length >= 4 &&
    without(a, b) !== a.join() &&
    without(a, b) === without(c, d) &&
    without(b, a) === without(d, c)
  );
}

import { expect, test } from 'vitest';
import { parseCsv } from '../../src/formats/csv.js';

test.each([
  ['quoted cells', '"1,5","say ""b"""', [['1,5', 'say "b"']]],
  ['spaces around quotes', ' "1,5" ,  "2,5" ', [['1,5', '2,5']]],
  ['line ends in two cells', '"1\r\n2","3\r\n4"', [['1\n2', '3\n4']]],
  [
    'a stray quote, which costs only its cell',
    '1,"2\n3,"4,5"\n6,"7\n8"',
    [
      ['1', '"2'],
      ['3', '4,5'],
      ['6', '7\n8'],
    ],
  ],
])('reads %s', (_, body, rows) => {
  expect(parseCsv(`A,B\n${body}\n`, ',')).toEqual(rows.map(([a, b]) => ({ a, b })));
});

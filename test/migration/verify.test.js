import { expect, test } from 'vitest';
import { homeTest } from '../../src/migration/verify.js';

const NEW = 'https://new.example';
const row = (from, to) => ({ from: `https://old.example${from}`, to: NEW + to, confidence: 'sure' });

test.each([
  ['/?id=7', row('/a', '/b'), true],
  ['/?p=7', row('/a', '/?p=1'), false],
  ['/index.php', row('/a', '/?p=1'), true],
  ['/en/', row('/', '/en/'), true],
  ['/b', row('/a', '/b'), false],
])('whether %s is the home page, by the row %j', (path, one, isHome) => {
  expect(homeTest([one], `${NEW}/`)(NEW + path)).toBe(isHome);
});

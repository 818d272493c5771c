import { expect, it } from 'vitest';
import { between, streamOf } from '../../random.js';
import { isSimple, turn } from './geometry.js';
import { isPrime } from './prime.js';

const cross = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const liesOn = (p, a, b) => cross(a, b, p) === 0 && (a[0] - p[0]) * (b[0] - p[0]) + (a[1] - p[1]) * (b[1] - p[1]) <= 0;

/** No corner lies on a side that is not its own, and no two sides cross. */
function isSimpleByPairs(points) {
  const next = (at) => (at + 1) % points.length;
  return points.every((a, i) =>
    points.every((c, j) => {
      const [b, d] = [points[next(i)], points[next(j)]];
      if (j !== i && j !== next(i) && liesOn(c, a, b)) return false;
      return cross(a, b, c) * cross(a, b, d) >= 0 || cross(c, d, a) * cross(c, d, b) >= 0;
    }),
  );
}

it('tells simple polygons as a test of every pair of sides does', () => {
  const random = streamOf('polygons');
  const polygons = Array.from({ length: 30_000 }, (_, at) =>
    Array.from({ length: between(random, 3, 7) }, () => [0, 1].map(() => between(random, 0, 2 + (at % 4)))),
  );
  expect(polygons.filter((points) => isSimple(points) !== isSimpleByPairs(points)).slice(0, 3)).toEqual([]);
  expect(polygons.filter(isSimple).length).toBeGreaterThan(3000);
});

it('sees a turn that doubles would lose', () => {
  expect(turn([0, 0], [1e9, 1e9 - 1], [1e9 + 1, 1e9])).toBe(1);
});

it('tells primes from the numbers that pass weaker tests', () => {
  const primes = [2, 3, 997, 1_000_003, 1_000_000_007, 2n ** 61n - 1n];
  expect([1, 4, 1009 ** 2, 25_326_001, 3_215_031_751, 341_550_071_728_321, ...primes].filter(isPrime)).toEqual(primes);
});

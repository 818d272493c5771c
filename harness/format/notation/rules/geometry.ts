// Exact tests on polygons whose corners have whole coordinates.

export type Point = readonly [x: number, y: number];

export const comparePoints = (a: Point, b: Point): number => a[0] - b[0] || a[1] - b[1];

/** 1 if the way from a through b to c turns left, -1 if it turns right, and 0 if they lie on one line. */
export function turn(a: Point, b: Point, c: Point): number {
  const [first, second] = [(b[0] - a[0]) * (c[1] - a[1]), (b[1] - a[1]) * (c[0] - a[0])];
  const size = Math.abs(first) + Math.abs(second);
  if (size < Number.MAX_SAFE_INTEGER || Math.abs(first - second) > size * 1e-12) return Math.sign(first - second) + 0;
  const gap = (to: Point, axis: number): bigint => BigInt(to[axis]) - BigInt(a[axis]);
  return Math.sign(Number(gap(b, 0) * gap(c, 1) - gap(b, 1) * gap(c, 0)));
}

/** A side, from its lesser end to its greater. */
interface Side {
  readonly place: number;
  readonly low: Point;
  readonly high: Point;
}

function meet(a: Side, b: Side): boolean {
  if (comparePoints(a.high, b.low) < 0 || comparePoints(b.high, a.low) < 0) return false;
  return (
    turn(a.low, a.high, b.low) * turn(a.low, a.high, b.high) <= 0 &&
    turn(b.low, b.high, a.low) * turn(b.low, b.high, a.high) <= 0
  );
}

/** Whether no two sides meet but neighbours at their corner. It is the sweep of Shamos and Hoey. */
export function isSimple(points: readonly Point[]): boolean {
  const { length } = points;
  const order = [...points.keys()].sort((a, b) => comparePoints(points[a], points[b]));
  if (length < 3 || order.some((place, at) => at > 0 && comparePoints(points[place], points[order[at - 1]]) === 0))
    return false;
  const sides = points.map((point, place): Side => {
    const next = points[(place + 1) % length];
    return comparePoints(point, next) < 0 ? { place, low: point, high: next } : { place, low: next, high: point };
  });
  const clash = (a?: Side, b?: Side): boolean => {
    if (!a || !b) return false;
    if ((a.place + 1) % length !== b.place && (b.place + 1) % length !== a.place) return meet(a, b);
    return (
      (a.low === b.low && turn(a.low, a.high, b.high) === 0) || (a.high === b.high && turn(a.high, a.low, b.low) === 0)
    );
  };
  /** The sides that the sweep crosses, from the lowest up. */
  const crossed: Side[] = [];
  for (const place of order) {
    const point = points[place];
    let [at, end] = [0, crossed.length];
    while (at < end) {
      const middle = (at + end) >> 1;
      if (turn(crossed[middle].low, crossed[middle].high, point) > 0) at = middle + 1;
      else end = middle;
    }
    const own = [sides[place], sides[(place + length - 1) % length]];
    const starting = own.filter(({ low }) => low === point).sort((a, b) => -turn(point, a.high, b.high));
    const ended = crossed.splice(at, 2 - starting.length, ...starting);
    if (ended.some((side) => side.high !== point)) return false;
    for (let pair = at - 1; pair < at + starting.length; pair++)
      if (clash(crossed[pair], crossed[pair + 1])) return false;
  }
  return true;
}

/** For a simple polygon. */
export function isCounterclockwise(points: readonly Point[]): boolean {
  const least = points.reduce((best, point, place) => (comparePoints(point, points[best]) < 0 ? place : best), 0);
  return turn(points.at(least - 1) as Point, points[least], points[(least + 1) % points.length]) > 0;
}

export function isConvex(points: readonly Point[]): boolean {
  const turns = new Set(
    points.map((point, at) => turn(points.at(at - 1) as Point, point, points[(at + 1) % points.length])),
  );
  return turns.size === 1 && !turns.has(0) && isSimple(points);
}

/** The corners of the convex hull, counterclockwise. */
export function hullOf(points: readonly Point[]): Point[] {
  const sorted = points.toSorted(comparePoints);
  return [sorted, sorted.toReversed()].flatMap((all) => {
    const chain: Point[] = [];
    for (const point of all) {
      while (chain.length >= 2 && turn(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

// Points that are the corners of a polygon, in order.

import { between, type Stream } from '../../random.js';
import { OPERATIONS } from '../arithmetic.js';
import type { Call, Listed, Rule } from './call.js';
import { keepTuplesApart } from './distinct.js';
import type { Point } from './geometry.js';
import { comparePoints, hullOf, isConvex, isCounterclockwise, isSimple, turn } from './geometry.js';

/** The least and the greatest corner of the room that the points have. */
type Box = readonly [Point, Point];
type Build = (points: Point[], box: Box, random: Stream) => Point[];

/** Points on one line are no polygon, so one of them is moved off it. */
function offTheLine(points: Point[], [least, most]: Box): Point[] {
  const [a, b] = points;
  if (points.length < 3 || points.some((point) => turn(a, b, point) !== 0)) return points;
  const [x, y] = points[points.length - 1];
  const beside: Point[] = [
    [x, y + 1],
    [x, y - 1],
    [x + 1, y],
    [x - 1, y],
  ];
  const moved = beside.find(
    (point) => turn(a, b, point) !== 0 && point.every((each, axis) => each >= least[axis] && each <= most[axis]),
  );
  return moved ? points.with(-1, moved) : points;
}

/** Round their centre, which nearly always works, or else out below the line between their ends and back above it. */
const untangled: Build = (given, box, random) => {
  const points = offTheLine(given, box).toSorted(comparePoints);
  if (random() > 0.4) {
    const [x, y] = [0, 1].map(
      (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length + random() / 1e3,
    );
    const angles = new Map(points.map((point) => [point, Math.atan2(point[1] - y, point[0] - x)]));
    const star = points.toSorted((a, b) => (angles.get(a) as number) - (angles.get(b) as number));
    if (isSimple(star)) return star;
  }
  const sideOf = (point: Point): number => turn(points[0], points[points.length - 1], point);
  const inner = points.slice(1, -1);
  const hasBelow = inner.some((point) => sideOf(point) < 0);
  const isLower = (point: Point): boolean => sideOf(point) < Number(!hasBelow);
  return [
    points[0],
    ...inner.filter(isLower),
    ...points.slice(1).slice(-1),
    ...inner.filter((point) => !isLower(point)).reverse(),
  ];
};

/** A convex polygon of at least so many corners that takes about the least room: its sides are the shortest directions. */
function tightest(corners: number): Point[] {
  const steps: Point[] = [
    [1, 0],
    [0, 1],
  ];
  for (let sum = 2; 2 * steps.length < corners; sum++)
    for (let x = 1; x < sum && 2 * steps.length < corners; x++)
      if (OPERATIONS.gcd(x, sum) === 1) steps.push([x, sum - x], [-x, sum - x]);
  steps.sort((a, b) => -turn([0, 0], a, b));
  let [x, y] = [0, 0];
  const points = [1, -1].flatMap((sign) =>
    steps.map(([right, up]): Point => {
      [x, y] = [x + sign * right, y + sign * up];
      return [x, y];
    }),
  );
  const left = points.reduce((least, [each]) => Math.min(least, each), 0);
  return points.map(([across, up]) => [across - left, up]);
}

function someOf(points: readonly Point[], count: number, random: Stream): Point[] {
  let wanted = count;
  return points.filter((_, at) => random() * (points.length - at) < wanted && wanted-- > 0);
}

const rounded: Build = (points, [least, most], random) => {
  const { length } = points;
  const hull = hullOf(points);
  if (hull.length === length) return hull;
  const extent = (all: readonly Point[], axis: number, toward: 'min' | 'max'): number =>
    all.reduce((best, point) => Math[toward](best, point[axis]), all[0]?.[axis] ?? 0);
  const [low, high] = (['min', 'max'] as const).map((toward) => [0, 1].map((axis) => extent(points, axis, toward)));
  if (random() > 0.2) {
    const onEllipse = Array.from({ length: 3 * length }, (): Point => {
      const angle = 2 * Math.PI * random();
      const [x, y] = [Math.cos(angle), Math.sin(angle)].map(
        (wave, axis) => low[axis] + Math.round(((high[axis] - low[axis]) * (1 + wave)) / 2),
      );
      return [x, y];
    });
    const corners = hullOf(onEllipse);
    if (corners.length >= length) return someOf(corners, length, random);
  }
  const tight = someOf(tightest(length), length, random);
  const [x, y] = [0, 1].map((axis) => {
    const size = Math.max(1, extent(tight, axis, 'max'));
    const scale = between(random, 1, Math.max(1, Math.floor((high[axis] - low[axis]) / size)));
    const start = Math.max(least[axis], Math.min(low[axis], most[axis] - scale * size));
    return (value: number): number => start + scale * value;
  });
  return tight.map((point) => [x(point[0]), y(point[1])]);
};

function keepShape(
  call: Call,
  stage: 'count' | 'shape' | 'total',
  holds: (points: Point[]) => boolean,
  build: Build,
  fault: string,
): void {
  const axes = [call.list(0), call.list(1)];
  const [xs, ys] = axes;
  if (xs.list !== ys.list || axes.some((axis) => axis.kind !== 'number' || axis.isWide))
    call.fail('a polygon needs two numbers of one repeat, each below 2^53');
  const whole = ({ places }: Listed, value: unknown): number => Math.round(Number(value) * 10 ** places);
  const pointsOf = (): Point[] => xs.items.map((x, at) => [whole(xs, x), whole(ys, ys.items[at])]);
  xs.list.mend({
    stage,
    variables: axes,
    run({ random }) {
      const points = pointsOf();
      if (points.length < 3 || holds(points)) return;
      const [least, most] = [0, 1].map((end): Point => [whole(xs, xs.bounds[end]), whole(ys, ys.bounds[end])]);
      const built = build(points, [least, most], random);
      for (const [axis, { items, places }] of axes.entries())
        for (const [at, point] of built.entries()) items[at] = point[axis] / 10 ** places;
    },
  });
  call.check(xs, () => (holds(pointsOf()) ? undefined : fault));
}

export const polygon: Rule = {
  example: 'n*(x:0..9 y:0..9) polygon(x,y)',
  operands: [2, 2],
  compile(call) {
    keepShape(call, 'shape', isSimple, untangled, 'the points are no simple polygon');
    keepTuplesApart(call, [call.list(0), call.list(1)]);
  },
};

export const convex: Rule = {
  example: 'n*(x:0..9 y:0..9) convex(x,y)',
  operands: [2, 2],
  compile: (call) => keepShape(call, 'count', isConvex, rounded, 'the points are no strictly convex polygon'),
};

export const turning = (way: 'clockwise' | 'counterclockwise'): Rule => ({
  example: `n*(x:0..9 y:0..9) ${way}(x,y)`,
  operands: [2, 2],
  compile(call) {
    polygon.compile(call);
    const holds = (points: Point[]): boolean => isCounterclockwise(points) === (way === 'counterclockwise');
    keepShape(call, 'total', holds, (points) => points.toReversed(), 'the polygon goes round the other way');
  },
});

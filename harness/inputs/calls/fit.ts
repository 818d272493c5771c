// Finds the expression, in the notation, that gives some observed numbers from the values before them.

/** The values that an expression may name. */
export type Known = Record<string, bigint | undefined>;

export interface Point {
  readonly known: Known;
  readonly value: bigint;
}

interface Term {
  readonly text: string;
  readonly names: readonly string[];
  of(...values: bigint[]): bigint | undefined;
}

/** Only so many of the latest names are joined in one term. */
const MOST_JOINED = { two: 10, three: 5 };
const LARGEST_EXPONENT = 64n;

export const least = (values: readonly bigint[]): bigint => greatest(values.map((value) => -value)) * -1n;

export function greatest(values: readonly bigint[]): bigint {
  let most = values[0];
  for (const value of values) if (value > most) most = value;
  return most;
}

const power = (base: bigint, exponent: bigint): bigint | undefined =>
  exponent < 0n || exponent > LARGEST_EXPONENT ? undefined : base ** exponent;

/** The simplest first. */
function* termsOf(names: readonly string[]): Generator<Term> {
  for (const x of names) yield { text: x, names: [x], of: (a) => a };
  const joined = names.slice(0, MOST_JOINED.two);
  for (const [at, y] of joined.entries())
    for (const x of joined.slice(at + 1)) {
      const both = [x, y];
      yield { text: `${x}*${y}`, names: both, of: (a, b) => a * b };
      yield { text: `(${x}+${y})`, names: both, of: (a, b) => a + b };
      yield { text: `(${x}-${y})`, names: both, of: (a, b) => a - b };
      yield { text: `min(${x},${y})`, names: both, of: (a, b) => least([a, b]) };
      yield { text: `max(${x},${y})`, names: both, of: (a, b) => greatest([a, b]) };
      yield { text: `abs(${x}-${y})`, names: both, of: (a, b) => greatest([a - b, b - a]) };
    }
  for (const x of joined) {
    const term = (text: string, of: Term['of']): Term => ({ text, names: [x], of });
    for (const base of [2n, 3n, 10n]) yield term(`${base}^${x}`, (a) => power(base, a));
    yield term(`${x}*${x}`, (a) => a * a);
    yield term(`(${x}*(${x}-1)/2)`, (a) => (a * (a - 1n)) / 2n);
    yield term(`(${x}*(${x}+1)/2)`, (a) => (a * (a + 1n)) / 2n);
    yield term(`abs(${x})`, (a) => greatest([a, -a]));
    for (const divisor of [2n, 3n, 4n, 5n, 10n]) {
      yield term(`(${x}/${divisor})`, (a) => a / divisor);
      yield term(`((${x}-1)/${divisor})`, (a) => (a - 1n) / divisor);
      yield term(`(${x}%${divisor})`, (a) => a % divisor);
    }
  }
  const few = names.slice(0, MOST_JOINED.three);
  for (const [first, z] of few.entries())
    for (const [second, y] of few.slice(first + 1).entries())
      for (const x of few.slice(first + second + 2)) {
        yield { text: `${x}*${y}*${z}`, names: [x, y, z], of: (a, b, c) => a * b * c };
        yield { text: `(${x}+${y}+${z})`, names: [x, y, z], of: (a, b, c) => a + b + c };
        yield { text: `(${x}-${y}-${z})`, names: [x, y, z], of: (a, b, c) => a - b - c };
      }
}

const valueAt = ({ names, of }: Term, { known }: Point): bigint | undefined =>
  of(...names.map((name) => known[name] as bigint));

interface Line {
  readonly text: string;
  at(point: Point): bigint | undefined;
}

/** A multiple of the term plus a constant, through all the points. */
function lineThrough(term: Term, points: readonly Point[]): Line | undefined {
  const origin = valueAt(term, points[0]);
  const other = points.find(({ value }) => value !== points[0].value);
  const far = other && valueAt(term, other);
  if (origin === undefined || !other || far === undefined || far === origin) return undefined;
  const slope = (other.value - points[0].value) / (far - origin);
  const offset = points[0].value - slope * origin;
  const at = (point: Point): bigint | undefined => {
    const value = valueAt(term, point);
    return value === undefined ? undefined : slope * value + offset;
  };
  if (!points.every((point) => at(point) === point.value)) return undefined;
  const size = slope < 0n ? -slope : slope;
  // Some line goes through any two values.
  if (size > 1n && new Set(points.map(({ value }) => value)).size < 3) return undefined;
  const scaled = size === 1n ? term.text : `${size}*${term.text}`;
  if (slope < 0n) return { text: `${offset}-${scaled}`, at };
  return { text: offset === 0n ? scaled : `${scaled}${offset > 0n ? '+' : ''}${offset}`, at };
}

function quotient(name: string, points: readonly Point[]): string | undefined {
  const divisors = points.map(({ known }) => known[name] as bigint);
  if (least(divisors) < 1n) return undefined;
  const dividend = greatest(points.map(({ value }, at) => value * divisors[at]));
  return points.every(({ value }, at) => dividend / divisors[at] === value) ? `${dividend}/${name}` : undefined;
}

/** An expression that a constant caps, from above or from below. */
function capped(kind: 'min' | 'max', points: readonly Point[], names: readonly string[]): string | undefined {
  const cap = (kind === 'min' ? greatest : least)(points.map(({ value }) => value));
  const free = points.filter(({ value }) => value !== cap);
  const isPast = (value: bigint | undefined): boolean =>
    value === undefined || (kind === 'min' ? value >= cap : value <= cap);
  for (const term of termsOf(names)) {
    const line = lineThrough(term, free);
    if (line && points.every((point) => point.value !== cap || isPast(line.at(point))))
      return `${kind}(${cap},${line.text})`;
  }
  return undefined;
}

/** `names` are those that the expression may use, the likeliest first. */
export function fit(points: readonly Point[], names: readonly string[]): string | undefined {
  if (points.length === 0) return undefined;
  if (points.every(({ value }) => value === points[0].value)) return String(points[0].value);
  const usable = names.filter((name) => points.every(({ known }) => known[name] !== undefined));
  for (const term of termsOf(usable)) {
    const line = lineThrough(term, points);
    if (line) return line.text;
  }
  return (
    capped('min', points, usable) ??
    capped('max', points, usable) ??
    usable.map((name) => quotient(name, points)).find(Boolean)
  );
}

export const isConstant = (expression: string): boolean => /^-?\d+$/.test(expression);

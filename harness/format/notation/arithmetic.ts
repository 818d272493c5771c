// Exact arithmetic on numbers that are nearly always small. A bigint is used only past 2^53.

export type Exact = number | bigint;

export const exact = (value: bigint): Exact => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

const isWhole = (value: Exact): boolean => typeof value === 'bigint' || Number.isInteger(value);

/** Whether it is a number at all, as the result of dividing by zero is not. */
export const isFiniteValue = (value: Exact): boolean => typeof value === 'bigint' || Number.isFinite(value);

/** `wide` gives nothing where the result is no whole number, or is too long to work out. */
function operation(quick: (a: number, b: number) => number, wide: (a: bigint, b: bigint) => bigint | undefined) {
  return (a: Exact, b: Exact): Exact => {
    const result = quick(Number(a), Number(b));
    const isSafe = typeof a === 'number' && typeof b === 'number' && Math.abs(result) <= Number.MAX_SAFE_INTEGER;
    const exactly = isSafe || !isWhole(a) || !isWhole(b) ? undefined : wide(BigInt(a), BigInt(b));
    return exactly === undefined ? result : exact(exactly);
  };
}

/** The most digits of a bound. Other powers than those of ten get fewer, since conditions work them out often. */
export const MOST_DIGITS = 1_000_000;
const MOST_DIGITS_OF_POWER = 20_000;

function widePower(base: bigint, exponent: bigint): bigint | undefined {
  const digits = Math.log10(Math.abs(Number(base))) * Number(exponent);
  return exponent < 0n || digits > (base === 10n ? MOST_DIGITS : MOST_DIGITS_OF_POWER) ? undefined : base ** exponent;
}

function gcd(a: Exact, b: Exact): Exact {
  let [larger, smaller] = [a < 0 ? -a : a, b < 0 ? -b : b];
  while (smaller > 0) [larger, smaller] = [smaller, OPERATIONS['%'](larger, smaller)];
  return larger;
}

const remainder = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;

/** Division rounds down, and a remainder is never negative. */
export const OPERATIONS = {
  '+': operation(
    (a, b) => a + b,
    (a, b) => a + b,
  ),
  '-': operation(
    (a, b) => a - b,
    (a, b) => a - b,
  ),
  '*': operation(
    (a, b) => a * b + 0,
    (a, b) => a * b,
  ),
  '/': operation(
    (a, b) => Math.floor(a / b),
    (a, b) => (b === 0n ? undefined : (a - remainder(a, b)) / b),
  ),
  '%': operation(
    (a, b) => ((a % b) + b) % b,
    (a, b) => (b === 0n ? undefined : remainder(a, b)),
  ),
  '^': operation((a, b) => a ** b, widePower),
  min: (a: Exact, b: Exact): Exact => (a < b ? a : b),
  max: (a: Exact, b: Exact): Exact => (a > b ? a : b),
  gcd,
};
export type Operator = keyof typeof OPERATIONS;

export const COMPARISONS = {
  '<=': (a: Exact, b: Exact): boolean => a <= b,
  '>=': (a: Exact, b: Exact): boolean => a >= b,
  '==': (a: Exact, b: Exact): boolean => a === b,
  '!=': (a: Exact, b: Exact): boolean => a !== b,
  '<': (a: Exact, b: Exact): boolean => a < b,
  '>': (a: Exact, b: Exact): boolean => a > b,
};
export type Comparator = keyof typeof COMPARISONS;

/** The comparator that says the same with the sides swapped. */
export const MIRRORED: Record<Comparator, Comparator> = {
  '<=': '>=',
  '>=': '<=',
  '==': '==',
  '!=': '!=',
  '<': '>',
  '>': '<',
};

/** The least and the most that something can be. */
export type Span = readonly [least: number, most: number];

/** For a span, in which all numbers of over 308 digits are alike. */
export const rough = (value: Exact): number => Math.max(-Number.MAX_VALUE, Math.min(Number(value), Number.MAX_VALUE));

export function spanOf(operator: Operator, a: Span, b: Span): Span {
  if (operator === '%') return [Math.min(0, b[0]), Math.max(0, b[1])];
  if (operator === 'gcd') return [0, Math.max(...[...a, ...b].map(Math.abs))];
  const divisors = operator === '/' && b[0] <= 0 && b[1] >= 0 ? (b[0] < 0 ? [-1, 1] : [1, Math.max(1, b[1])]) : b;
  const corners = a.flatMap((x) => divisors.map((y) => rough(OPERATIONS[operator](x, y))));
  return [Math.min(...corners), Math.max(...corners)];
}

/** The value nearest to `failing` that holds, for a condition that changes only once between the two. */
export function edgeOf(holds: (value: Exact) => boolean, holding: Exact, failing: Exact): Exact {
  for (let [good, bad] = [holding, failing]; ; ) {
    const middle = OPERATIONS['/'](OPERATIONS['+'](good, bad), 2);
    if (middle === good || middle === bad) return good;
    if (holds(middle)) good = middle;
    else bad = middle;
  }
}

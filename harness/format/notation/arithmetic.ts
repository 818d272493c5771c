// Exact arithmetic on numbers that are nearly always small. A bigint is used only past 2^53.

export type Exact = number | bigint;

export const exact = (value: bigint): Exact => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

const isDecimal = (value: Exact): boolean => typeof value === 'number' && !Number.isInteger(value);

function operation(quick: (a: number, b: number) => number, wide: (a: bigint, b: bigint) => bigint) {
  return (a: Exact, b: Exact): Exact => {
    const result = quick(Number(a), Number(b));
    const isSafe = typeof a === 'number' && typeof b === 'number' && Math.abs(result) <= Number.MAX_SAFE_INTEGER;
    return isSafe || !Number.isFinite(result) || isDecimal(a) || isDecimal(b)
      ? result
      : exact(wide(BigInt(a), BigInt(b)));
  };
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
    (a, b) => (a - remainder(a, b)) / b,
  ),
  '%': operation((a, b) => ((a % b) + b) % b, remainder),
  '^': operation(
    (a, b) => a ** b,
    (a, b) => a ** b,
  ),
  min: (a: Exact, b: Exact): Exact => (a < b ? a : b),
  max: (a: Exact, b: Exact): Exact => (a > b ? a : b),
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

/** The least and the most that something can be. */
export type Span = readonly [least: number, most: number];

export function spanOf(operator: Operator, a: Span, b: Span): Span {
  if (operator === '%') return [Math.min(0, b[0]), Math.max(0, b[1])];
  const divisors = operator === '/' && b[0] <= 0 && b[1] >= 0 ? (b[0] < 0 ? [-1, 1] : [1, Math.max(1, b[1])]) : b;
  const corners = a.flatMap((x) => divisors.map((y) => Number(OPERATIONS[operator](x, y))));
  return [Math.min(...corners), Math.max(...corners)];
}

/** The value nearest to `failing` that holds, for a condition that changes only once between the two. */
export function edgeOf(holds: (value: Exact) => boolean, holding: Exact, failing: Exact): Exact {
  const middle = OPERATIONS['/'](OPERATIONS['+'](holding, failing), 2);
  if (middle === holding || middle === failing) return holding;
  return holds(middle) ? edgeOf(holds, middle, failing) : edgeOf(holds, holding, middle);
}

import type { UsualProblem } from './types.js';

export const NUMBERS: readonly UsualProblem[] = [
  {
    name: 'squares',
    set: 'first',
    mistakes: [
      { name: 'trusts-the-double-root', large: false, replacements: [['while (root * root > x) root--;', '']] },
      { name: 'lower-end-left-out', large: false, replacements: [['low - 1', 'low']] },
      { name: 'zero-taken-as-negative', large: false, replacements: [['x < 0', 'x <= 0']] },
    ],
  },
  {
    name: 'multiples',
    set: 'first',
    mistakes: [
      { name: 'product-for-lcm', large: false, replacements: [[' / std::gcd(step, divisors[at])', '']] },
      {
        name: 'prunes-at-the-limit',
        large: false,
        replacements: [['step > limit / factor', 'step >= limit / factor']],
      },
      { name: 'lcm-overflows', large: true, replacements: [['step > limit / factor', 'step * factor > limit']] },
    ],
  },
  {
    name: 'totient',
    set: 'first',
    mistakes: [
      { name: 'square-of-a-prime-missed', large: false, replacements: [['p * p <= n', 'p * p < n']] },
      { name: 'divides-out-once', large: false, replacements: [['while n % p == 0:', 'if n % p == 0:']] },
      { name: 'tries-every-divisor', large: true, replacements: [['p * p <= n', 'p <= n']] },
    ],
  },
  {
    name: 'prime-factors',
    set: 'first',
    mistakes: [
      {
        name: 'sieve-misses-the-last-number',
        large: false,
        replacements: [['x <= LIMIT; x += p', 'x < LIMIT; x += p']],
      },
      { name: 'root-rounded-down-to-700', large: false, replacements: [['p * p <= LIMIT', 'p <= 700']] },
      {
        name: 'adds-up-each-range',
        large: true,
        replacements: [
          [
            'int total = upTo[right] - upTo[left - 1];',
            'int total = 0;\nfor (int x = left; x <= right; x++) total += factors[x];',
          ],
        ],
      },
    ],
  },
  {
    name: 'factorial-zeros',
    set: 'held-out',
    mistakes: [
      {
        name: 'last-prime-decides',
        large: false,
        replacements: [['zeros = std::min(zeros, timesInFactorial(n, base))', 'zeros = timesInFactorial(n, base)']],
      },
      { name: 'square-of-a-prime-taken-as-prime', large: false, replacements: [['p * p <= base', 'p * p < base']] },
      {
        name: 'power-overflows',
        large: true,
        replacements: [
          [
            'for (long long rest = n / p; rest > 0; rest /= p) times += rest;',
            'for (long long power = p; power <= n; power *= p) times += n / power;',
          ],
        ],
      },
    ],
  },
];

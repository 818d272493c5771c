import { checkPrimeSync } from 'node:crypto';
import type { Exact } from '../arithmetic.js';
import type { Rule } from './call.js';

/** Dividing by odd numbers up to this settles every number up to its square, and most others. */
const LARGEST_DIVISOR = 1000;
/** Fermat's strong test to these bases is exact below 3·10^14. */
const BASES = [2n, 3n, 5n, 7n, 11n, 13n, 17n];
const EXACT_BELOW = 3e14;

function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (let [square, rest] = [base, exponent]; rest > 0n; square = (square * square) % modulus, rest >>= 1n)
    if (rest & 1n) result = (result * square) % modulus;
  return result;
}

function passesStrongTest(number: bigint, base: bigint): boolean {
  let odd = number - 1n;
  while (odd % 2n === 0n) odd /= 2n;
  let value = power(base, odd, number);
  if (value === 1n) return true;
  for (let exponent = odd; exponent < number - 1n; exponent *= 2n, value = (value * value) % number)
    if (value === number - 1n) return true;
  return false;
}

export function isPrime(number: Exact): boolean {
  if (number < 2) return false;
  const divides = (divisor: number): boolean =>
    typeof number === 'number' ? number % divisor === 0 : number % BigInt(divisor) === 0n;
  for (let divisor = 2; divisor <= LARGEST_DIVISOR; divisor += 1 + (divisor % 2)) {
    if (divisor * divisor > number) return true;
    if (divides(divisor)) return false;
  }
  const wide = BigInt(number);
  if (number < EXACT_BELOW)
    return BASES.slice(0, number < 3e9 ? 4 : undefined).every((base) => passesStrongTest(wide, base));
  return passesStrongTest(wide, 2n) && checkPrimeSync(wide);
}

export const prime: Rule = {
  example: 'p:2..1e9 prime(p)',
  operands: [1, 1],
  postfix: 'alone',
  compile(call) {
    const variable = call.subject();
    if (variable.kind !== 'number' || variable.places > 0) call.fail('prime is for whole numbers');
    // Each value is tested as it is chosen and again as it is taken.
    let known: Exact | undefined;
    variable.restrictions.push({
      text: `${call.text} must hold`,
      holds() {
        if (variable.value !== known && isPrime(variable.value as Exact)) known = variable.value as Exact;
        return variable.value === known;
      },
    });
  },
};

export interface Mistake {
  readonly name: string;
  /** Whether only large inputs show it, by a time-out, a crash or a sanitizer's report. */
  readonly large: boolean;
  /** Each must match once in the right solution. */
  readonly replacements: readonly (readonly [from: string | RegExp, to: string])[];
}

export interface UsualProblem {
  /** The name of its files in generators/, oracles/ and right/. */
  readonly name: string;
  /** Each set has its own targets. */
  readonly set: 'first' | 'held-out';
  readonly mistakes: readonly Mistake[];
}

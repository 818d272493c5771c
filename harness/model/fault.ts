import type { Judge } from './verdict.js';

/** A case on which the problem's own programs broke. It counts neither for nor against a candidate. */
export interface JudgeFault {
  readonly who: Judge | 'checker' | 'generator' | 'validator';
  readonly reason: string;
  readonly input: string;
}

// A driver makes a program of a function. It reads one JSON value for each parameter, and prints the result as one.

import type { Signature } from '../../model/signature.js';
import type { Value } from '../../model/values.js';

export interface Driver {
  /** Whether the file is a whole program already, which reads its own input. */
  readsInput(text: string): boolean;
  /** The functions that a judge might call, the likeliest first. */
  functionsIn(text: string): Signature[];
  /** The text with its driver. Every line of `text` keeps its number. */
  wrap(text: string, own: Signature, problem: Signature): string;
  /** Code to put beside the function, which calls it with these arguments and prints the result. */
  snippet(text: string, own: Signature, problem: Signature, values: readonly Value[]): string;
}

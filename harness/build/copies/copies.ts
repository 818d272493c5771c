// A program's copies, which should print what the program prints.

import type { Build } from '../build.js';
import type { BuildOptions } from '../language.js';

export interface Copies {
  /** With wider integers and longer arrays. It ends with an error where it overflows itself. */
  readonly wide?: Build;
  /** It stops at the first overflow or bad index, and says so as the sanitizers do. A sanitized build serves as well. */
  readonly reporting?: Build;
  /** Memory that it never set holds other bytes than usual. */
  readonly filled?: Build;
}

/** Builds another text in the program's place. Throws `CompileError`. */
export type Rebuild = (text: string, options?: BuildOptions) => Promise<Build>;

/** A copy that cannot be built is left out. */
export type Copier = (source: string, rebuild: Rebuild) => Promise<Copies>;

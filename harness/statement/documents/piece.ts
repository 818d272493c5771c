// What every kind of document is turned into: a flat list of pieces, in the order of reading.

import type { Role } from '../languages/document.js';

export type Piece =
  /** Level 1 is the highest. It has a `role` if the markup tells that, and not the words. */
  | { readonly kind: 'heading'; readonly text: string; readonly level: number; readonly role?: Role }
  | { readonly kind: 'paragraph'; readonly text: string }
  /** `exact` is for a sample, and `text` has plain formulas. It `mayRunOn` if nothing marks where it ends. */
  | { readonly kind: 'verbatim'; readonly text: string; readonly exact: string; readonly mayRunOn?: boolean }
  /** `exact` has each cell's lines, for samples that stand side by side. */
  | { readonly kind: 'row'; readonly text: string; readonly exact: readonly string[] }
  | { readonly kind: 'sample'; readonly text: ''; readonly input: string; readonly output: string }
  /** Text around the statement, which may still tell how a program is judged. */
  | { readonly kind: 'aside'; readonly text: string };

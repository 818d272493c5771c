// The words of a function's statement, as a part of a language's table. Those down to `asking` are matched before
// formulas are found, and the others after.
// A parameter stands there as ‹nums›, ‹*› is every tree and linked list, and ‹?› is the only list.

/** A parameter with its subscripts, as in ‹grid›[i][j]. */
export const REFERENCE = '‹[\\w*]+›(?:\\[[^\\[\\]]+\\])*';

/** In the pattern, `{R}` is a `REFERENCE`. */
export const referring = (source: string): RegExp => new RegExp(source.replaceAll('{R}', REFERENCE), 'gi');

export type Rewrite = readonly [RegExp, string];

export interface FunctionPhrases {
  /** The start of a text whose first word is prose, though a parameter may have that name. */
  readonly notAName: RegExp;
  /** They turn words into code, such as `‹a›.length` and `‹a›[i]`, and into phrases that the claims know. */
  readonly references: readonly Rewrite[];
  /** What a story says of an argument, and the same as a sentence among the limits. */
  readonly restated: readonly Rewrite[];
  /** Their groups `rows` and `width` name the sizes of the parameter `of`, or else of the sentence's first grid. */
  readonly sizes: readonly RegExp[];
  readonly sameLength: RegExp;
  readonly square: RegExp;
  readonly rectangle: RegExp;
  /** The noun that `nounsOf` gives for "the number of". */
  readonly counting: string;
  /** What follows the names of a row's places, as in "[a, b] 형태입니다". */
  readonly afterRecord: RegExp;
  /** A sentence of the story that brings in the arguments. */
  readonly giving: RegExp;
  /** The part of a sentence that says what to return, or defines a term. */
  readonly asking: RegExp;
  /** What may be promised of an argument, beyond its type. */
  readonly promise: RegExp;
  /** A promise, wherever it stands. */
  readonly guarantee: RegExp;
  /** A sentence among the limits that is not about the input. */
  readonly aside: RegExp;
  /** A sentence among the limits that says what an item means. */
  readonly explains: RegExp;
  /** Words that add nothing to the claims of their sentence. */
  readonly filler: RegExp;
}

// What one human language's table holds. Its phrases are written as `text/marks.ts` says.

import type { DocumentPhrases } from './document.js';
import type { FunctionPhrases } from './functions.js';

/** How a sentence tells of lines. A group `count`, or `from` and `to`, says how many, and `width` how many items each has. `linesOn` does not say. */
export type LineKind = 'onePerLine' | 'eachLine' | 'lines' | 'linesOn' | 'line' | 'eachTest';

/**
 * What a sentence may claim. The groups of `bounds` are `min`, `max`, `above`, `below`, `equal` and `unequal`. Other
 * kinds name their operands `values`, `equal` or `subject`.
 */
export type ClaimKind =
  | 'mayRepeatEdges'
  | 'harmless'
  | 'sentinel'
  | 'untilEnd'
  | 'noLoops'
  | 'noRepeatedEdges'
  | 'simple'
  | 'tree'
  | 'connected'
  | 'acyclic'
  | 'permutation'
  | 'places'
  | 'either'
  | 'letterRange'
  | 'orZero'
  | 'bounds'
  | 'nonNegative'
  | 'nonZero'
  | 'positive'
  | 'isWord'
  | 'nonEmpty'
  | 'binary'
  | 'bothCases'
  | 'lowercase'
  | 'uppercase'
  | 'alphabetic'
  | 'digits'
  | 'spaces'
  | 'oneOf'
  | 'sameLength'
  | 'noLeadingZero'
  | 'distinct'
  | 'rising'
  | 'falling'
  | 'ascending'
  | 'descending'
  | 'odd'
  | 'even'
  | 'prime'
  | 'multiple';

export type ValueKind = 'decimal' | 'text' | 'word' | 'letter' | 'integer';

export interface Language {
  readonly document: DocumentPhrases;
  readonly functions: FunctionPhrases;

  /** Rewrites that come before formulas are found, such as numbers in words. */
  readonly spellings: readonly (readonly [RegExp, string | ((...parts: string[]) => string)])[];

  readonly lines: Readonly<Record<LineKind, readonly RegExp[]>>;
  /** Its group `objects` is what a line is said to hold. `description` says what those mean. Each phrase
   * of `lines` is a line break to it. */
  readonly giving: RegExp;
  /** Words among the objects that name nothing, and names there that are only spoken of. */
  readonly padding: RegExp;
  /** What parts one object from the next. */
  readonly and: RegExp;
  /** Their group `count`, or `from` and `to`, says how many items an object has. */
  readonly counts: readonly RegExp[];
  readonly kinds: Readonly<Record<ValueKind, RegExp>>;
  readonly spaced: RegExp;
  readonly unspaced: RegExp;
  readonly testCount: RegExp;
  readonly edges: RegExp;
  readonly directed: RegExp;
  /** Nouns of a number that counts something, of one that may, of a grid, and of the number of a vertex or a place. */
  readonly count: RegExp;
  readonly size: RegExp;
  readonly grid: RegExp;
  readonly numbered: RegExp;

  readonly claims: Readonly<Record<ClaimKind, readonly RegExp[]>>;
  /** Their group `values` is a value that the statement gives a meaning to. */
  readonly legends: readonly RegExp[];
  /** Its group `subject` is what the claims after it are about. */
  readonly subject: RegExp;
  /** What a subject may speak of, other than a value itself. `other` is anything that the notation cannot bound. */
  readonly aspects: Readonly<Record<'other' | 'sum' | 'absolute' | 'digits' | 'length' | 'letters', RegExp>>;
  /** A subject with this means every field that its last noun fits. */
  readonly each: RegExp;
  /** A subject that means every number of the input. */
  readonly everything: RegExp;
  /** Some words on the field that its group `name` is. */
  readonly describing: RegExp;
  /** The words of a phrase that tell one field from another. */
  nounsOf(text: string): string[];

  /** A claim in such a sentence may not hold of every input. */
  readonly condition: RegExp;
  /** Words that only stress a claim. With no claim that was understood, they may stress another. */
  readonly stress: RegExp;
  /** What may limit the input, in its section, and in any other. */
  readonly limiting: RegExp;
  readonly guarantee: RegExp;
  /** The part of a sentence that says what a value means. */
  readonly definition: RegExp;
  /** A sentence that only says what the input means. */
  readonly explaining: RegExp;
  /** What is said of a whole value or list, and matters even inside a definition or in the story. */
  readonly property: RegExp;
  /** Words that put two values in order. */
  readonly pairOrder: RegExp;
  /** A sentence that says what to find, and not what is given. */
  readonly task: RegExp;
  /** An example, to the end of its clause. */
  readonly example: RegExp;
}

/** The claims that add up to an alphabet. */
export const OF_LETTERS: readonly ClaimKind[] = [
  'bothCases',
  'lowercase',
  'uppercase',
  'alphabetic',
  'digits',
  'spaces',
  'letterRange',
  'oneOf',
];

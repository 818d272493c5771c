// A problem's statement, whatever file it came from.

import type { Sample } from '../model/problem.js';

/** A paragraph, an item of a list or a row of a table. Formulas in it are plain text: `1 ≤ a_{i+1} ≤ 2*10^5`. */
export interface Block {
  readonly text: string;
  /** Its lines stand as they are written, as in a picture of the input. */
  readonly isVerbatim?: boolean;
}

export type Section = 'story' | 'input' | 'limits' | 'subtasks' | 'output' | 'notes';

/** What the statement says of how a program is judged. */
export interface Judging {
  readonly seconds?: number;
  readonly megabytes?: number;
  readonly tolerance?: number;
  readonly ignoreCase?: boolean;
  /** The sentence that allows any of several answers. */
  readonly manyAnswers?: string;
  readonly isInteractive?: boolean;
  /** Whether a list that a function returns may come in any order. */
  readonly anyOrder?: boolean;
}

export interface Statement {
  /** The key of its table in `languages/`. */
  readonly language: string;
  readonly sections: Readonly<Record<Section, readonly Block[]>>;
  readonly samples: readonly Sample[];
  readonly judging: Judging;
  /** For a function: the names that its examples give the arguments. Its samples have one JSON value on each line. */
  readonly parameters?: readonly string[];
  /** Whether its formulas came with their markup, and so have lost no exponent. */
  readonly isTypeset?: boolean;
}

/** One way to take what a statement says of the input. */
export interface Reading {
  readonly notation: string;
  /** The sentences that may limit the input, and were not understood. */
  readonly unread: readonly string[];
  /** The fields of which the statement gave no place, bound or alphabet, so that the samples filled in. */
  readonly guessed: readonly string[];
}

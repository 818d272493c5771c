// The words by which a statement's parts and its rules of judging are known, as a part of a language's table.

import type { Section } from '../statement.js';

/** What a heading opens. `project` is a heading of a README that is about software. */
export type Role = Section | 'examples' | 'sampleInput' | 'sampleOutput' | 'interaction' | 'dropped' | 'project';

export interface DocumentPhrases {
  /** Matches each word of the language, and is global. A statement is in the language with the most. */
  readonly word: RegExp;
  /** Each matches a whole heading, without its number and its colon. */
  readonly headings: Readonly<Record<Role, RegExp>>;
  /** The label of a page's button, at the end of a line. */
  readonly copyButton: RegExp;
  /** A line of the banner above a statement: its limits, its score and its files. */
  readonly banner: RegExp;
  /** The first line of what a page has below a statement. */
  readonly footer: RegExp;
  readonly pageNumber: RegExp;
  /** The titles of a table's columns of samples, where they are not the headings of samples. */
  readonly inputStream: RegExp;
  readonly outputStream: RegExp;
  /** The start of a description of the input that has no heading. */
  readonly opensInput: RegExp;
  /** What a description of a program's input says, and other documents seldom do. */
  readonly describesInput: RegExp;
  /** The end of a line that a picture of the input follows. */
  readonly opensPicture: RegExp;
  /** The end of a line that is a whole sentence, even with no full stop. */
  readonly endsSentence: RegExp;
  /** The end of a line that the sentence must go on from. */
  readonly endsMidSentence: RegExp;
  /** The start of a line that goes on from the line before. */
  readonly startsMidSentence: RegExp;
  /** Tells a line of prose from a line of data. */
  readonly prose: RegExp;
  readonly timeLimit: RegExp;
  readonly memoryLimit: RegExp;
  readonly seconds: RegExp;
  readonly milliseconds: RegExp;
  readonly megabytes: RegExp;
  /** A sentence that allows an error in a number. */
  readonly tolerance: RegExp;
  readonly anyCase: RegExp;
  readonly anyAnswer: RegExp;
  /** A sentence that has the words of `anyAnswer`, and means something else. */
  readonly notAnyAnswer: RegExp;
  /** What only the input of a program that reads a stream has. */
  readonly tellsOfStream: RegExp;
  /** The labels in an example of a function. */
  readonly argumentsLabel: RegExp;
  readonly resultLabel: RegExp;
  /** A sentence on what a function returns. */
  readonly returning: RegExp;
  readonly anyOrder: RegExp;
  /** A function may return any of several results, or a judge of its own checks the result. */
  readonly anyResult: RegExp;
  /** An example's explanation names another right result. */
  readonly otherResult: RegExp;
  /** A judge's mark on a problem that has a checker. */
  readonly checkerMark: RegExp;
  readonly interactive: RegExp;
}

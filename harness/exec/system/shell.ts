import type { ChildProcessWithoutNullStreams } from 'node:child_process';

/** A program to run. A first word such as `./main` names one in the working folder, with or without its suffix. */
export interface Step {
  readonly words: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
}

/** A word of a command line, or an operator such as `&&` or `|`. */
export type Token = string | { readonly operator: string };

/** The languages whose toolchains the user installs, by their ids. */
export type Installed = 'c' | 'cpp' | 'go' | 'java' | 'kotlin' | 'pypy' | 'python' | 'rust';

/** A program that is built and run in a temporary folder, on copies of the files of a finding. */
export interface Standalone {
  /** A file or a folder, by its path from the finding's folder and its path in the temporary one. */
  readonly copies: readonly { readonly from: string; readonly to: string; readonly isFolder?: boolean }[];
  /** Made by `Shell.line`. */
  readonly line: string;
}

/** A command to type in a finding's folder, and the files that it needs there. */
export interface Repetition {
  readonly command: string;
  readonly files: Readonly<Record<string, string>>;
}

export interface Started {
  readonly child: ChildProcessWithoutNullStreams;
  /** Ends it with all that it has started. */
  end(): void;
}

/** What the user types. */
export interface Shell {
  /** One line on how to install each toolchain. */
  readonly install: Readonly<Record<Installed, string>>;
  /** A word of a command that is printed for the user to paste. */
  quote(word: string): string;
  /** Whether a word with a double quote in it gets through every shell here. */
  readonly passesQuotes: boolean;
  /** Whether the words after `npm run NAME --` get through every shell here. */
  readonly passesNpmWords: boolean;
  /** A line for the system's own shell that runs the steps in turn, until one fails. */
  line(steps: readonly Step[]): string;
  /** Splits a command that the user gave as one argument. */
  split(text: string): Token[];
  /** banrye's own arguments as the user meant them. Throws `UserError` if the shell has garbled them. */
  meant(words: readonly string[], here: string): string[];
  /** The paths that a word with `*` stands for, where the shell has not looked for them itself. */
  expanded(word: string, here: string): string[];
  /** Runs the program on the input in a file, or in a dialogue with an interactor, which is shown. */
  repeat(program: Standalone, partner: string | Standalone): Repetition;
  /** Starts a line that the user gave, in the user's environment. */
  start(line: string, folder: string): Started;
}

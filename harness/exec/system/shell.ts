/** A program to run. A first word such as `./main` names one in the working folder, with or without its suffix. */
export interface Step {
  readonly words: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
}

/** A word of a command line, or an operator such as `&&` or `|`. */
export type Token = string | { readonly operator: string };

/** The languages whose toolchains the user installs, by their ids. */
export type Installed = 'c' | 'cpp' | 'go' | 'java' | 'kotlin' | 'pypy' | 'python' | 'rust';

/** What the user types. */
export interface Shell {
  /** One line on how to install each toolchain. */
  readonly install: Readonly<Record<Installed, string>>;
  /** A word of a command that is printed for the user to paste. */
  quote(word: string): string;
  /** A line of this system's scripts that runs the steps in turn, until one fails. */
  line(steps: readonly Step[]): string;
  /** Splits a command that the user gave as one argument. */
  split(text: string): Token[];
}

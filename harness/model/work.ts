/** What a program did on one input. Unlike a time, it is the same on every run. */
export interface Work {
  /** A step is about one basic block, or one line of Python. */
  readonly steps: number;
  /** The steps at each line of the program's own file. Those inside a library go to the line that called it. */
  readonly lines: ReadonlyMap<number, number>;
}

export interface CountedRun {
  readonly work: Work;
  /** Whether it was stopped at the most steps allowed. Its output is then incomplete. */
  readonly isCut: boolean;
  /** Counting included. Time that the steps do not explain was spent in code that cannot be counted. */
  readonly seconds: number;
  readonly output: string;
}

/** Runs a program's counting copy. `slow` is a run that took `seconds` and still had steps left. */
export type Counter = (
  input: string,
  most: { steps: number; seconds: number },
) => Promise<CountedRun | 'fault' | 'slow'>;

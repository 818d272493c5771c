/** What a program did on one input. Unlike a time, it is the same on every run. */
export interface Work {
  /** A step is about one basic block, one statement of Java or Python, or 32 bytes of a `memmove`. */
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

export interface MostWork {
  readonly steps: number;
  readonly seconds: number;
  /**
   * Asks where the time goes, which steps do not tell of code that cannot be counted. The copy then notes its running
   * line at even intervals, each note as one step, and is cut after this long. It forgets the first half of that time,
   * which may go to reading the input.
   */
  readonly sampledSeconds?: number;
}

/** Runs a program's counting copy. `slow` is a run that took `seconds` and still had steps left. */
export type Counter = (input: string, most: MostWork) => Promise<CountedRun | 'fault' | 'slow'>;

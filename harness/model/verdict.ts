export const VERDICTS = ['OK', 'WA', 'RE', 'TLE', 'MLE', 'OLE', 'CE'] as const;
export type Verdict = (typeof VERDICTS)[number];
export type Judge = 'oracle' | 'reference';

/** Machines differ, so a run is TLE only past this multiple of the limit. */
export const TIME_MARGIN = 2;

/** How many runs a program whose output changes is given to fail again. */
export const FLAKY_TRIES = 12;

/** One run of a program on one case. */
export interface Outcome {
  readonly verdict: Exclude<Verdict, 'CE'>;
  /** For people: "SIGSEGV at line 12". */
  readonly detail: string;
  /** What tells one crash from another. Empty for other verdicts. */
  readonly place: string;
  readonly line?: number;
  readonly actual: string;
  readonly stderr: string;
  readonly seconds: number;
}

/** An outcome that a fresh process showed, with the case. */
export interface Failure extends Outcome {
  readonly input: string;
  readonly expected: string;
  readonly judgedBy: Judge;
  readonly tags: readonly string[];
  /** The number of the generated case that it was. */
  readonly index?: number;
  /** The program's output changes from run to run. */
  readonly flaky?: boolean;
  /** Only the build with sanitizers shows it. */
  readonly sanitized?: boolean;
}

/** Failures with this verdict and place, and with all of these tags, are taken for one mistake. */
export interface Kind {
  readonly verdict: Verdict;
  readonly place?: string;
  readonly tags: readonly string[];
}

export type Traits = Pick<Failure, 'verdict' | 'place' | 'tags' | 'judgedBy'>;

/** A case that the oracle did not see lacks its tags, so nothing sets it apart. */
export const isOfKind = (failure: Traits, kind: Kind): boolean =>
  failure.verdict === kind.verdict &&
  (kind.place === undefined || failure.place === kind.place) &&
  (failure.judgedBy === 'reference' || kind.tags.every((tag) => failure.tags.includes(tag)));

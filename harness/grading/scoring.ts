// Scores a problem's class: everyone on the same tests, which are the teacher's and a few of ours.

import { shareOut } from '../base/collections.js';
import { shellQuote } from '../build/tools.js';
import type { CandidateState } from '../engine/state.js';
import { RERUN } from '../engine/worker/tasks.js';
import { versionOf } from '../findings/results.js';
import { NO_SCORES, type Scores, scoresFileOf, writeScores } from '../findings/scores.js';
import { type Comparison, plainSpecOf } from '../grouping/comparison.js';
import { hasFailed } from '../grouping/marks.js';
import { compareInputs } from '../model/case.js';
import type { ScoredTest } from '../model/class.js';
import type { Verdict } from '../model/verdict.js';
import type { Absent } from './absent.js';
import { basisOf } from './basis.js';
import { chooseTests } from './choose.js';
import { GIVEN_TESTS, OUR_TEST, SCORE } from './tasks.js';

/** The counterexamples that may join the set, for programs that pass all the rest. */
const MOST_FOUND = 10;

const keyOf = ({ setup }: CandidateState): string => versionOf(setup.record);

const basisOfState = ({ setup, problem }: CandidateState): string => basisOf(setup.record, problem.plan);

const textsOf = ({ tests }: Scores): string => JSON.stringify(tests.map(({ input, expected }) => [input, expected]));

export class Scoring {
  private scores: Scores;

  constructor(
    private readonly comparison: Comparison,
    private readonly states: readonly CandidateState[],
    private readonly absent: Absent,
    stored: Scores | undefined,
  ) {
    this.scores = stored ?? NO_SCORES;
  }

  /** A set gets more tests only until its scores are given out, and only if everyone can be run on them. */
  async score(problemHash: string): Promise<void> {
    const { plan, setup } = this.comparison;
    const isNew = this.scores.tests.length === 0;
    const given = await this.comparison.ask(setup.session.idlest, GIVEN_TESTS, null);
    if (!given) return;
    // The tests are answered anew, since the oracle may have changed with a file that it includes.
    const before = this.scores;
    const ours = isNew ? this.chosenInputs() : this.ourTests.map(({ input }) => input);
    this.scores = {
      ...before,
      problemHash,
      isFixed: before.isFixed && before.problemHash === problemHash,
      tests: given.map((test) => ({ ...test, by: 'teacher' })),
    };
    for (const input of ours) {
      const test = await this.newTest(input);
      if (test) this.scores = { ...this.scores, tests: [...this.scores.tests, test] };
    }
    if (before.problemHash !== problemHash || textsOf(before) !== textsOf(this.scores)) this.scores.programs = {};
    await this.runEveryone();
    const isWaiting = (isNew || !this.scores.isFixed) && !(await this.catchTheRest());
    if (setup.interrupt.aborted || this.scores.tests.length === 0) return;
    writeScores(setup.reports, plan.name, this.scores);
    const uncaught = this.uncaught.map(({ who }) => who.candidate);
    if (this.scores.isFixed && uncaught.length > 0) {
      const message = `${uncaught.join(', ')}: full marks, though a counterexample is known. No test is added once scores are given out; to choose the tests anew, delete ${scoresFileOf(setup.reports, plan.name)} and run fuzz`;
      setup.emit({ type: 'notice', message });
    }
    if (isWaiting && uncaught.length > 0) {
      const trust = setup.session.preparation.host.sandbox ? '' : ' --sandbox off';
      const message = `${uncaught.join(', ')}: full marks, though a counterexample is known. It becomes a test when the whole class is run. Before report --csv or --each, after which no test is added, run: banrye fuzz ${shellQuote(plan.name)}${trust}`;
      setup.emit({ type: 'notice', message });
    }
    for (const state of this.states) {
      const verdicts = this.verdictsOf(state);
      state.score = verdicts.length === this.scores.tests.length ? { verdicts } : undefined;
    }
  }

  private get ourTests(): ScoredTest[] {
    return this.scores.tests.filter(({ by }) => by === 'banrye');
  }

  private get uncaught(): CandidateState[] {
    return this.states.filter(
      (state) => state.hasFailed && !state.who.expect && this.verdictsOf(state).every((verdict) => verdict === 'OK'),
    );
  }

  private verdictsOf(state: CandidateState): Verdict[] {
    const { basis, verdicts = [] } = this.scores.programs[keyOf(state)] ?? {};
    return basis === basisOfState(state) ? verdicts : [];
  }

  /** Only what is the same in every run has a say, so that the same class gets the same tests. */
  private chosenInputs(): string[] {
    const { cases } = this.comparison.shared;
    const fixed = [...cases.keys()].filter((at) => cases[at].from !== 'found');
    const steady = [...this.comparison.compared.values()].filter(
      ({ marks, isFlaky }) => !isFlaky && fixed.every((at) => marks[at] && marks[at].kind !== 'slow'),
    );
    const [given, drawn] = ['given', 'drawn'].map((from) =>
      fixed
        .filter((at) => cases[at].from === from)
        .map((at) => ({ input: cases[at].input, fails: steady.map(({ marks }) => hasFailed(marks[at])) })),
    );
    return chooseTests(given, drawn).map(({ input }) => input);
  }

  private async newTest(input: string): Promise<ScoredTest | undefined> {
    if (this.scores.tests.some((test) => test.input === input)) return undefined;
    const known = await this.comparison.ask(this.comparison.setup.session.idlest, OUR_TEST, input);
    return known && { name: `banrye ${this.ourTests.length + 1}`, by: 'banrye', ...known };
  }

  /** No one who is known to fail should have full marks. False if a test has to wait for a run of the whole class. */
  private async catchTheRest(): Promise<boolean> {
    let isDone = true;
    const tried = new Set<string>();
    while (tried.size < MOST_FOUND) {
      const [input] = this.uncaught
        .flatMap(({ findings }) =>
          findings.all.filter(({ record }) => record.judgedBy !== 'itself' && !record.sanitized),
        )
        .map((finding) => finding.input)
        .filter((each) => !tried.has(each))
        .sort(compareInputs);
      if (input === undefined) break;
      tried.add(input);
      const test = await this.newTest(input);
      if (!test) continue;
      const { tests, programs } = this.scores;
      const ofAbsent = await this.absent.scoredOn(test, this.scores);
      isDone &&= ofAbsent !== undefined;
      if (!ofAbsent) continue;
      this.scores = { ...this.scores, tests: [...tests, test], programs: { ...programs, ...ofAbsent } };
      await this.runEveryone();
    }
    return isDone;
  }

  /** A verdict that was given stays, so a program whose output changes keeps its score. */
  private async runEveryone(): Promise<void> {
    const { comparison, scores } = this;
    const results = await shareOut(comparison.setup.session.workers, this.states, async (state, worker) => {
      // A lost mark stands only as long as some failure does.
      const stored = this.verdictsOf(state);
      const known = state.hasFailed || stored.every((verdict) => verdict === 'OK') ? stored : [];
      const tests = scores.tests.slice(known.length);
      if (state.setup.record.compileError !== undefined) return scores.tests.map((): Verdict => 'CE');
      if (tests.length === 0 || !state.canRun) return known;
      const candidate = plainSpecOf(state);
      const isKnownSlow = state.findings.all.some(({ record }) => record.verdict === 'TLE');
      const verdicts = (await comparison.ask(worker, SCORE, { candidate, tests, isKnownSlow })) ?? [];
      // A lost mark is an accusation, so the first of a program, and its first for time, are confirmed as any failure is.
      for (const [at, sought] of verdicts.entries()) {
        const isConfirmed =
          sought === 'TLE' ? state.findings.all.some(({ record }) => record.verdict === sought) : state.hasFailed;
        if (sought === 'OK' || isConfirmed) continue;
        const again = await comparison.ask(worker, RERUN, { candidate, input: tests[at].input, sought });
        if (again?.kind === 'fails') state.findings.admit(again.failure);
        else if (again?.kind === 'passes' || again?.kind === 'ran') verdicts[at] = 'OK';
        else return known;
      }
      return [...known, ...verdicts];
    });
    const programs = { ...scores.programs };
    for (const [at, verdicts] of results.entries())
      programs[keyOf(this.states[at])] = { basis: basisOfState(this.states[at]), verdicts };
    this.scores = { ...scores, programs };
  }
}

// Runs edits on a counterexample and on the cases around it, and keeps how each fared.

import { Budget } from '../base/clock.js';
import { present, shareOut } from '../base/collections.js';
import { counted } from '../base/text.js';
import { digest } from '../bundle.js';
import type { LineEdit, ProposedEdit } from '../edits/edit.js';
import type { Site } from '../edits/grammar.js';
import type { Proposal } from '../edits/propose.js';
import { placesFrom } from '../format/schedule.js';
import type { KnownCase } from '../judge/known-case.js';
import { knownCaseOf } from '../judge/known-case.js';
import { compareInputs } from '../model/case.js';
import type { BuiltSchema, EditSetting, RunnableEdit } from './edited-program.js';
import { buildAlone, buildSchema, runEdits } from './edited-program.js';
import type { LocateSetup } from './locate.js';
import type { EditScore, LineEvidence } from './ranking.js';
import { type EditResult, GATHER } from './tasks.js';

const TUNING = {
  /** Every edit meets the first failing cases. Those that do something there meet the rest, and the passing ones. */
  cases: { first: 3, failing: 14, passing: 40, last: 500, covered: 8 },
  /** A run of an edited program on a short input gets this long. A hang is common, so it must be cheap. */
  millis: 12,
  /** The most that each stage may take. */
  seconds: { first: 6, scoring: 3, last: 2, builds: 5 },
  mostScored: 400,
  /** No more edits get a build of their own once this many have mended the counterexample. */
  enoughBuilt: 6,
  mostWords: 8,
  /** What a sanitizer's or a crash's line takes off the cost of edits that share a name with it. */
  nearBonus: 1,
};

export type Scored = EditScore & RunnableEdit;

/** At most `count` of the cases, evenly spread over their sizes, the smallest first. */
export function spread(cases: readonly KnownCase[], count: number): KnownCase[] {
  const ordered = cases.toSorted((a, b) => compareInputs(a.input, b.input));
  return ordered.length <= count
    ? ordered
    : placesFrom(0, count).map((at) => ordered[Math.floor(((at + 0.5) * ordered.length) / count)]);
}

export class Scoring implements LineEvidence {
  readonly scores: Scored[] = [];
  readonly coverage = new Map<number, { failing: number; passing: number }>();
  readonly named: number[];
  readonly counterexample: KnownCase;
  private failing: KnownCase[] = [];
  private passing: KnownCase[] = [];
  /** What an edit meets before it gets a build and a search. */
  private last: KnownCase[] = [];
  private readonly millis: number;

  constructor(
    private readonly setup: Pick<LocateSetup, 'finding' | 'interrupt' | 'say'>,
    private readonly setting: EditSetting,
  ) {
    const { record, input } = setup.finding;
    this.named = present([record.line, record.explanation.cause?.line]);
    this.counterexample = knownCaseOf(setup.finding, record.judgedBy);
    this.millis = Math.ceil(
      Math.min(1000 * setting.built.plain.program.allowance.seconds, TUNING.millis + input.length / 100),
    );
  }

  private stopped = (): boolean => this.setup.interrupt.aborted;

  /** Lines of right answers that a program may have meant to print. */
  get words(): string[] {
    const answers = [...this.failing, ...this.passing].flatMap(({ expected = '' }) =>
      expected.split('\n').map((line) => line.trim()),
    );
    return [...new Set(answers.filter((line) => /^[A-Za-z][\w ]{1,30}$|^-1$/.test(line)))].slice(0, TUNING.mostWords);
  }

  /** Those that do not fail on any of many more cases, or on the one that is given. A long one would take too long. */
  async sifted(edits: readonly Scored[], known?: KnownCase): Promise<Scored[]> {
    const cases = known ? [known].filter(({ input }) => input.length < 100 * this.millis) : this.last;
    const results = await this.trial(edits, cases, 1, TUNING.seconds.last);
    return edits.filter((_, at) => !results[at]?.some((result) => result !== 'passes'));
  }

  async gather(): Promise<void> {
    const { session, plan } = this.setting;
    const candidate = { programs: { plain: this.setting.built.plain.program } };
    const near = this.counterexample.input;
    const parts = await Promise.all(
      session.workers
        .slice(0, 2)
        .map((worker, at) => worker.run(GATHER, plan, { candidate, seed: `locate ${at}`, near })),
    );
    const [failing, passing] = (['failing', 'passing'] as const).map((side) => [
      ...new Map(parts.flatMap(({ result }) => result[side]).map((known) => [known.input, known])).values(),
    ]);
    const { cases } = TUNING;
    const more = spread(failing, cases.failing - 1);
    const early = spread(more, cases.first - 1);
    this.failing = [this.counterexample, ...early, ...more.filter((known) => !early.includes(known))];
    // Sizes alternate, so that an edit which breaks many cases shows that early.
    this.passing = spread(passing, cases.passing).sort((a, b) => digest(a.input).localeCompare(digest(b.input)));
    this.last = [...spread(failing, cases.last / 2), ...spread(passing, cases.last / 2)].sort((a, b) =>
      digest(a.input).localeCompare(digest(b.input)),
    );
  }

  private trial(
    edits: readonly Pick<RunnableEdit, 'program' | 'number'>[],
    cases: readonly KnownCase[],
    mostFailures: number,
    seconds: number,
  ): Promise<EditResult[][]> {
    return runEdits(this.setting, this.stopped() ? [] : edits, cases, { millis: this.millis, mostFailures, seconds });
  }

  async trySwitched(proposal: Proposal, edits: readonly ProposedEdit[]): Promise<void> {
    this.setup.say(`Locating: building ${counted(edits.length, 'edit')}…`);
    const schema = await buildSchema(this.setting, proposal, edits, this.stopped);
    if (!schema) return;
    const { program, sites } = schema;
    // Undefined behaviour may show otherwise in this build, and then a case says nothing about its edits.
    const [[onFailing = []], [onPassing = []]] = [
      await this.trial([{ program, number: 0 }], this.failing, Infinity, TUNING.seconds.scoring),
      await this.trial([{ program, number: 0 }], this.passing, Infinity, TUNING.seconds.scoring),
    ];
    const failing = this.failing.filter((_, at) => onFailing[at] && onFailing[at] !== 'passes');
    const passing = this.passing.filter((_, at) => onPassing[at] === 'passes');
    if (failing.length === 0) return;
    const run = await this.sitesRun(
      schema,
      failing.filter((known) => onFailing[this.failing.indexOf(known)] !== 'fault'),
      passing,
    );
    const runnable = sites
      .filter((site) => run.has(site))
      .flatMap((site) => site.edits.map((each) => ({ ...each, program })));
    await this.score(
      runnable.sort((a, b) => a.edit.cost - b.edit.cost),
      failing,
      passing,
    );
  }

  /** Notes which lines the cases run. Returns the sites where an edit could change the first failing ones. */
  private async sitesRun(
    { program, sites }: BuiltSchema,
    failing: readonly KnownCase[],
    passing: readonly KnownCase[],
  ): Promise<Set<Site>> {
    const { covered, first } = TUNING.cases;
    const trapped = sites.filter(({ trap }) => trap > 0);
    const traps = trapped.map(({ trap }) => ({ program, number: trap }));
    const onFailing = await this.trial(traps, failing.slice(0, covered), Infinity, TUNING.seconds.last);
    const onPassing = await this.trial(traps, passing.slice(0, covered), Infinity, TUNING.seconds.last);
    const shareRun = (results: readonly EditResult[] = []): number =>
      results.filter((result) => result === 'fault').length / (results.length || 1);
    const run = new Set(sites);
    for (const [at, site] of trapped.entries()) {
      const shares = { failing: shareRun(onFailing[at]), passing: shareRun(onPassing[at]) };
      const known = this.coverage.get(site.line);
      if (!known || shares.failing - shares.passing > known.failing - known.passing)
        this.coverage.set(site.line, shares);
      if (onFailing[at]?.length > 0 && !onFailing[at].slice(0, first).includes('fault')) run.delete(site);
    }
    return run;
  }

  private async score(
    edits: readonly RunnableEdit[],
    failing: readonly KnownCase[],
    passing: readonly KnownCase[],
  ): Promise<void> {
    const { cases, seconds, mostScored } = TUNING;
    this.setup.say(`Locating: trying ${counted(edits.length, 'edit')}…`);
    const first = await this.trial(edits, failing.slice(0, cases.first), 3, seconds.first);
    const effect = (at: number): number =>
      first[at]?.reduce((sum, result) => sum + (result === 'passes' ? 1 : result === 'differs' ? 0.01 : 0), 0) ?? 0;
    const places = [...edits.keys()]
      .filter((at) => effect(at) > 0)
      .sort((a, b) => effect(b) - effect(a))
      .slice(0, mostScored);
    const onPassing = await this.trial(
      places.map((at) => edits[at]),
      passing,
      4,
      seconds.scoring,
    );
    const mending = places.filter((at) => effect(at) >= 1);
    const rest = await this.trial(
      mending.map((at) => edits[at]),
      failing.slice(cases.first),
      failing.length,
      seconds.scoring,
    );
    for (const [rank, at] of places.entries()) {
      // What was not tried does not count for it.
      const onFailing = [...first[at], ...(rest[mending.indexOf(at)] ?? [])];
      const filled = effect(at) >= 1 ? failing.map((_, place) => onFailing[place] ?? 'same') : onFailing;
      if (onPassing[rank]?.length > 0 || passing.length === 0)
        this.scores.push({ ...edits[at], onFailing: filled, onPassing: onPassing[rank] ?? [] });
    }
  }

  /** Each of these needs a build, so only the likeliest get one. */
  async tryAlone(edits: readonly LineEdit[]): Promise<void> {
    const lines = this.setting.built.plain.source.split('\n');
    const names = new Set(this.named.flatMap((line) => lines[line - 1]?.match(/[A-Za-z_]\w*/g) ?? []));
    const costOf = ({ cost, before }: LineEdit): number =>
      cost - (before.match(/[A-Za-z_]\w*/g)?.some((name) => names.has(name)) ? TUNING.nearBonus : 0);
    const budget = new Budget(TUNING.seconds.builds);
    const mending: RunnableEdit[] = [];
    this.setup.say('Locating: trying other declarations…');
    await shareOut(
      this.setting.session.workers,
      edits.toSorted((a, b) => costOf(a) - costOf(b)),
      async (edit) => {
        const built =
          budget.isSpent || mending.length >= TUNING.enoughBuilt ? undefined : await buildAlone(this.setting, edit);
        const [results] = built ? await this.trial([built], [this.counterexample], 1, TUNING.seconds.last) : [];
        if (built && results?.[0] === 'passes') mending.push(built);
      },
      this.setup.interrupt,
    );
    await this.score(mending, this.failing, this.passing);
  }
}

import { narrate, notesOn } from '../../explain/narrate.js';
import { Surroundings } from '../../explain/surroundings.js';
import { locate } from '../../format/schedule.js';
import { confirm, confirmDispute, poseFinally } from '../../judge/confirm.js';
import type { Examinee } from '../../judge/examinee.js';
import { type Case, compareInputs } from '../../model/case.js';
import type { Explanation } from '../../model/explanation.js';
import { type Failure, FLAKY_TRIES, isOfKind } from '../../model/verdict.js';
import type { Problem } from '../../problem/load.js';
import { boosts } from '../../shrink/mutate.js';
import { COARSE_PASSES } from '../../shrink/passes.js';
import { shrink, tryGenerated } from '../../shrink/shrink.js';
import { ShrinkState, type Trial } from '../../shrink/state.js';
import { type Context, isNews, isSanitizerReport, type Seat } from './sitting.js';
import type { Desk, Investigation, Subject, Tasks } from './tasks.js';
import { candidateTrial, type Manner, type Quarry, referenceTrial } from './trials.js';

/** The part of the time for shrinking that a TLE spends under a short limit. A long input takes long to edit. */
const HASTY_SHARE = { short: 0.3, long: 0.6 };
const EXPLAIN_MS = 8000;
/** Variations of a longer input cost more than they tell. */
const LONGEST_VARIED = 500_000;

const MOST_FALLBACKS = 3;
/** Shrinking ends at the very edge of a limit, where the verdict might not repeat. So it runs under a wider one. */
const MEMORY_MARGIN = 1.1;

function withMoreMemory(subject: Subject): Subject {
  const { program } = subject;
  if (!program) return subject;
  const allowance = { ...program.allowance, megabytes: Math.ceil(MEMORY_MARGIN * program.allowance.megabytes) };
  const residentMegabytes = Math.ceil(MEMORY_MARGIN * program.residentMegabytes);
  return { ...subject, program: { ...program, allowance, residentMegabytes } };
}

/** Shrinks one confirmed failure, confirms the result, and explains it. */
class Inquiry {
  private failure: Failure;
  private readonly others: Failure[] = [];
  private readonly quarry: Quarry;
  private readonly seat: Seat | undefined;
  private readonly examinee: Examinee | undefined;
  /** The one that shrinking asks. */
  private readonly tried: Examinee | undefined;
  private readonly end: number;

  constructor(
    private readonly problem: Problem,
    seatOf: Context['seatOf'],
    private readonly desk: Desk,
    private readonly given: Tasks['investigate']['given'],
  ) {
    const { failure, subject, seconds } = given;
    this.failure = failure;
    this.end = performance.now() + seconds * 1000;
    this.seat = seatOf(subject);
    this.examinee = failure.sanitized ? this.seat?.sanitized : this.seat?.examinee;
    this.tried = failure.verdict === 'MLE' ? seatOf(withMoreMemory(subject))?.examinee : this.examinee;
    this.quarry = {
      failure,
      avoided: subject.known.filter((kind) => !isOfKind(failure, kind)),
      other: (other) => {
        const known = [...subject.known, ...this.others.map(({ verdict, place }) => ({ verdict, place, tags: [] }))];
        if (!failure.sanitized && isNews(other, known)) this.others.push(other);
      },
    };
  }

  private stopped = (): boolean => performance.now() >= this.end || this.desk.hurried();

  private trial(manner: Manner, stopped: () => boolean = this.stopped): Trial {
    const { panel } = this.problem;
    return this.tried
      ? candidateTrial(this.tried, panel, this.quarry, manner, stopped)
      : referenceTrial(panel, this.quarry);
  }

  private confirm(text: string): ReturnType<typeof confirm> {
    const tries = this.failure.flaky ? FLAKY_TRIES : 1;
    return this.examinee ? confirm(this.problem, this.examinee, text, { tries }) : confirmDispute(this.problem, text);
  }

  /** Takes `text` as the failure if a fresh process agrees. */
  private async adopt(text: string): Promise<boolean> {
    const { failure } = this;
    if (text === failure.input) return true;
    const confirmed = await this.confirm(text);
    if (typeof confirmed === 'string' || confirmed.verdict !== failure.verdict || confirmed.place !== failure.place)
      return false;
    const flaky = !failure.sanitized && (failure.flaky || confirmed.flaky);
    this.failure = { ...confirmed, flaky, index: failure.index, sanitized: failure.sanitized };
    return true;
  }

  /** Where the best does not fail again, a case on the way to it is still better than the first. */
  private async adoptNearest({ best, trail }: ShrinkState): Promise<void> {
    for (const text of new Set([best, ...trail.slice(-MOST_FALLBACKS).reverse()].map((input) => input.text)))
      if (await this.adopt(text)) return;
  }

  private async start(): Promise<Case> {
    const { inputs } = this.problem;
    const { index, input } = this.failure;
    // An `Arbitrary` shrinks best from the very value that it drew.
    const at = inputs.simpler && index ? locate(index) : undefined;
    const [drawn] = at ? await inputs.draw(this.given.seed, at.lane, [at.place]) : [];
    return drawn?.text === input ? drawn : inputs.accept(input);
  }

  private async descend(
    manner: Manner,
    way: (state: ShrinkState) => Promise<unknown> = shrink,
    stopped = this.stopped,
  ): Promise<ShrinkState> {
    const state = new ShrinkState(await this.start(), this.problem.inputs, this.trial(manner, stopped), stopped);
    await way(state);
    return state;
  }

  /** The same shape with larger values. */
  private async boosted({ text }: Case): Promise<Case[]> {
    const { editor } = this.problem.inputs;
    const tape = text.length <= LONGEST_VARIED ? await editor?.read(text) : undefined;
    return ((tape && (await editor?.write([...boosts(tape)]))) || []).filter((input) => input !== undefined);
  }

  private async shrinkSlow(): Promise<void> {
    const share = this.failure.input.length > LONGEST_VARIED ? HASTY_SHARE.long : HASTY_SHARE.short;
    const hastyEnd = performance.now() + 1000 * share * this.given.seconds;
    const isCut = (): boolean => this.stopped() || performance.now() >= hastyEnd;
    const { best, trail } = await this.descend('hasty', shrink, isCut);
    const wasCut = isCut();
    if (best.text !== this.failure.input && (await this.adopt(best.text))) {
      if (wasCut && !this.stopped()) await this.shrinkSlow();
      return;
    }
    // It is slow rather than hung. The way back up costs little until it reaches a case that is slow enough.
    const wayUp = [...(await this.boosted(best)), ...trail]
      .filter(({ text }) => compareInputs(text, this.failure.input) < 0)
      .sort((a, b) => compareInputs(a.text, b.text));
    const underRealLimit = async (state: ShrinkState): Promise<void> => {
      for (const input of wayUp) if ((await state.failing([input], true)).length > 0) break;
      await tryGenerated(state);
      await state.descend(state.best, COARSE_PASSES);
    };
    await this.adoptNearest(await this.descend('warm', underRealLimit));
  }

  private async shrink(): Promise<void> {
    const { verdict } = this.failure;
    if (verdict === 'TLE') return this.shrinkSlow();
    // Only a fresh process measures memory as a judge does.
    while (verdict !== 'MLE' && this.examinee?.runner.isWarm && !this.stopped()) {
      if (await this.adopt((await this.descend('warm')).best.text)) return;
      this.examinee.runner.stepDown();
    }
    await this.adoptNearest(await this.descend('fresh'));
  }

  private async cause(): Promise<Explanation['cause']> {
    const sanitized = this.seat?.sanitized;
    const { verdict, input } = this.failure;
    const posed = sanitized && (verdict === 'WA' || verdict === 'RE') && (await poseFinally(this.problem, input));
    const outcome = posed ? await sanitized.fresh(posed, 2 * sanitized.limit) : undefined;
    const isTelling =
      isSanitizerReport(outcome) ||
      (verdict === 'RE' && outcome?.verdict === 'RE' && !this.failure.line && !!outcome.line);
    return outcome && isTelling ? { message: outcome.detail, line: outcome.line } : undefined;
  }

  private async explain(): Promise<Pick<Investigation, 'explanation' | 'kindTags'>> {
    const { inputs, panel } = this.problem;
    const { failure } = this;
    const input = await inputs.accept(failure.input);
    const narrator = panel[failure.judgedBy]?.definition;
    const notes = [...notesOn(failure), inputs.remark?.(input, failure.index)].filter((note) => note !== undefined);
    const explanation: Explanation = { steps: narrator ? narrate(narrator, input) : [], shared: [], notes };
    if (this.desk.hurried()) return { explanation, kindTags: [] };

    const end = performance.now() + EXPLAIN_MS;
    const hurried = (): boolean => this.desk.hurried() || performance.now() > end;
    const manner = failure.verdict === 'TLE' ? 'hasty' : failure.verdict === 'MLE' ? 'fresh' : 'warm';
    const surroundings = new Surroundings(this.problem, failure.judgedBy, this.trial(manner, hurried), hurried);
    const tape = failure.input.length <= LONGEST_VARIED ? await inputs.editor?.read(failure.input) : undefined;
    const passes = async (text: string): Promise<boolean> => (await this.confirm(text)) === 'passes';
    explanation.cause = await this.cause();
    explanation.shared = await surroundings.shared(tape);
    if (failure.verdict !== 'TLE' && !failure.flaky)
      explanation.neighbour = await surroundings.neighbour(failure.input, tape, passes);
    // A crash is told apart by its place.
    const byTags = failure.verdict === 'WA' && !failure.flaky && this.examinee;
    return { explanation, kindTags: byTags ? await surroundings.essentialTags(tape, failure.tags) : [] };
  }

  async run(): Promise<Investigation> {
    if (!this.stopped()) await this.shrink();
    const finished = !this.stopped();
    const explained = await this.explain();
    const others: Failure[] = [];
    for (const { input } of this.others.splice(0)) {
      const confirmed = this.desk.hurried() ? 'unjudged' : await this.confirm(input);
      if (typeof confirmed !== 'string') others.push(confirmed);
    }
    return { ...explained, failure: this.failure, finished, others, level: this.seat?.examinee.runner.level ?? 0 };
  }
}

export const investigate = (
  { problem, seatOf, desk }: Context,
  given: Tasks['investigate']['given'],
): Promise<Investigation> => new Inquiry(problem, seatOf, desk, given).run();

import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import { IllegalInput, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Program } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import type { Editor, Inputs, Scaler } from '../../format/inputs.js';
import { caseKey, pick, type Stream, streamOf } from '../../format/random.js';
import { indexAt, type Lane, locate, placesFrom } from '../../format/schedule.js';
import { rangesOf, type Tape } from '../../format/tape.js';
import type { Case } from '../../model/case.js';
import type { FieldRanges } from '../../model/coverage.js';
import { NOTES } from '../../model/explanation.js';
import { type Fault, type FaultLog, illegalInput } from '../../model/fault.js';
import type { Sample } from '../../model/problem.js';
import { boosts, nudged } from '../../shrink/mutate.js';
import { SHRINK_SEED } from '../../shrink/shrink.js';
import { definedInputs } from '../defined.js';
import { acceptedBy, legalLayoutOf, programValidator } from '../validators.js';
import { grown } from '../walk/grow.js';
import { legalShape } from '../walk/sizes.js';
import { GeneratorProgram } from './generator-program.js';
import { Generators } from './generators.js';
import type { NamedProgram, ProgramInputsPlan } from './plan.js';
import { recordedStructure, runEach, type Structure } from './recorder.js';
import { TEXT_STRUCTURE } from './text-structure.js';

const STUDIED_CASES = 40;
const LONGEST_STUDIED = 50_000;
/** A refused text gets a fresh validator and other layouts, until that has been in vain this often. */
const MOST_RECHECKED = 4;
/** So many changes of known inputs are tried for one case. */
const CHANGES = 6;
/** How many values a known input is grown to. Some validators take quadratic time, so the clock ends that too. */
const GROWN = { medium: { entries: 2000, seconds: 0.5 }, large: { entries: 300_000, seconds: 3 } };
/** Recording costs a run, so of a batch of small cases only a few are measured. */
const MEASURED_SMALL = 2;

const NOT_FOLLOWED: Fault = {
  who: 'validator',
  code: 'not-followed',
  reason:
    'reads its input in a way that banrye cannot follow, so its bounds are unknown and no case was made longer than the generators make it',
  input: '',
};

const asCase = (text: string | undefined): Case | undefined => (text === undefined ? undefined : { text, value: text });

/** A program reads the text, so a case need not keep the values that it was drawn from. */
const asText = (input: Case | undefined): Case | undefined => input && { ...input, value: input.text };

const unlessUnmet = (error: unknown): undefined | Promise<never> =>
  error instanceof UserError ? undefined : Promise.reject(error);

/**
 * The inputs of a problem that comes as programs. Small cases are its generators' own. The others are drawn from the
 * format that its validator's calls show, or else are changes of known inputs.
 */
class ProgramInputs implements Inputs {
  readonly editor: Editor | undefined;
  readonly scaler: Scaler | undefined;
  readonly legalAmong: Inputs['legalAmong'];
  private readonly formatted: Inputs | undefined;
  private studied: Promise<{ structure: Structure; tapes: Tape[] }> | undefined;
  /** How often a fresh validator has agreed with a warm one's refusal, if it has never done otherwise. */
  private refusedInRow = 0;
  private readonly generators: Generators;
  private readonly recorded: Structure | undefined;
  private readonly singles: readonly GeneratorProgram[];

  constructor(
    private readonly problem: {
      readonly name: string;
      readonly samples: readonly Sample[];
      readonly isPartial?: boolean;
    },
    private readonly plan: ProgramInputsPlan,
    private readonly runnerOf: (program: Program) => Runner,
    private readonly faults: FaultLog,
    private readonly stopped: () => boolean,
  ) {
    const open = ({ name, program }: NamedProgram): GeneratorProgram =>
      new GeneratorProgram(
        name,
        runnerOf(program),
        faults,
        problem.samples.some(({ input }) => input.trim() === ''),
      );
    this.generators = new Generators(
      plan.generators.map((each) => each && open(each)),
      stopped,
      plan.generatorArguments,
    );
    this.recorded = plan.recorder && recordedStructure(runnerOf(plan.recorder));
    this.singles = plan.singles.map(open);
    if (plan.notation && plan.validator) {
      const validators = [programValidator('the validator', runnerOf(plan.validator))];
      this.formatted = definedInputs(problem.name, { format: plan.notation });
      this.scaler = this.formatted.scaler;
      this.legalAmong = async (cases) => (await acceptedBy(validators, cases)).map(asText);
    }
    if (!plan.validator && !plan.uncheckedEdits) return;
    this.editor = {
      read: async (text) => {
        const tape = await (await this.study()).structure.read(text);
        return tape && { ...tape, rigid: !plan.validator };
      },
      write: async (edits) => (await this.legalTexts(await (await this.study()).structure.write(edits))).map(asCase),
    };
  }

  async accept(text: string): Promise<Case> {
    const { validator } = this.plan;
    const input = await legalLayoutOf(
      text,
      validator ? [programValidator('the validator', this.runnerOf(validator))] : [],
    );
    return { text: input, value: input };
  }

  /** Whether the case at this place is ours, and no program's. */
  private isMade({ lane, place }: { lane: Lane; place: number }): boolean {
    const { singles, validator, generators } = this.plan;
    const isSingle = lane === 'large' && place < singles.length;
    return !isSingle && validator !== undefined && (lane !== 'small' || generators.length === 0);
  }

  owesCase(lane: Lane, place: number): boolean {
    const { generators, singles } = this.plan;
    const hasProgram = generators.length > 0 || (lane === 'large' && place < singles.length);
    return hasProgram && !this.isMade({ lane, place }) && !this.problem.isPartial && !this.stopped();
  }

  remark(_: Case, first?: number | 'climbed'): string | undefined {
    if (first === 'climbed' || (first !== undefined && this.isMade(locate(first)))) return NOTES.stretched;
    return !this.plan.validator && this.plan.uncheckedEdits ? NOTES.unchecked : undefined;
  }

  async draw(seed: string, lane: Lane, places: readonly number[]): Promise<(Case | undefined)[]> {
    const isSingle = (place: number): boolean => lane === 'large' && place < this.singles.length;
    const seeded = places.filter((place) => !isSingle(place) && !this.isMade({ lane, place }));
    const ranks = seeded.map((place) => (lane === 'small' ? place : -indexAt(lane, place)));
    const generated = await this.vetted(await this.generators.generate(seed, ranks));
    const drawn = lane === 'small' && seeded.length === 0 ? await this.drawn(seed, lane, places) : undefined;
    if (drawn) return drawn;
    const cases: (Case | undefined)[] = [];
    const measured = seed === SHRINK_SEED || !this.plan.recorder ? 0 : lane === 'small' ? MEASURED_SMALL : Infinity;
    let next = 0;
    for (const place of places) {
      let input: Case | undefined;
      if (place === seeded[next]) input = asCase(generated[next++]);
      else if (this.stopped()) break;
      else if (isSingle(place)) input = asCase((await this.vetted([await this.singles[place].printFresh([])]))[0]);
      else input = await this.made(seed, lane, place);
      const isMeasured = cases.length < measured && !this.stopped();
      cases.push(input && !input.ranges && isMeasured ? { ...input, ranges: await this.rangesOf(input.text) } : input);
    }
    return cases;
  }

  /** The legal ones among the format's draws. Undefined if there is no format. */
  private async drawn(seed: string, lane: Lane, places: readonly number[]): Promise<(Case | undefined)[] | undefined> {
    const { formatted } = this;
    if (!formatted) return undefined;
    const cases: (Case | undefined)[] = [];
    for (const place of places) cases.push((await formatted.draw(seed, lane, [place]).catch(unlessUnmet))?.[0]);
    return this.legalAmong?.(cases);
  }

  /** A draw of the format; where that is refused, another shape; and failing that, a change of a known input. */
  private async made(seed: string, lane: Lane, place: number): Promise<Case | undefined> {
    const { scaler, legalAmong } = this;
    const [drawn] = (await this.drawn(seed, lane, [lane === 'large' ? place - this.singles.length : place])) ?? [];
    if (drawn) return drawn;
    const random = streamOf(caseKey(seed, this.problem.name, indexAt(lane, place)));
    if (lane === 'small') return this.changed(random, lane);
    const shaped = scaler && legalAmong && (await legalShape(scaler, legalAmong, random, lane, this.timer(lane)));
    if (shaped?.isFull) return shaped.input;
    const changed = await this.changed(random, lane);
    return shaped && shaped.input.text.length > (changed?.text.length ?? 0) ? shaped.input : changed;
  }

  private timer(lane: keyof typeof GROWN): () => boolean {
    const budget = new Budget(GROWN[lane].seconds);
    return () => budget.isSpent || this.stopped();
  }

  /** Text alone does not show how long a list may be, so there only values change. */
  private async changed(random: Stream, lane: Lane): Promise<Case | undefined> {
    const { structure, tapes } = await this.study();
    const { editor } = this;
    if (!editor || tapes.length === 0) return undefined;
    const long =
      lane !== 'small' &&
      structure === this.recorded &&
      (await grown(editor, tapes, random, GROWN[lane].entries, this.timer(lane)));
    if (long) return long;
    const edits = placesFrom(0, CHANGES).map(() => {
      const tape = pick(random, tapes);
      return lane !== 'small' && random() < 0.5 ? pick(random, [...boosts(tape)]) : nudged(random, tape);
    });
    return (await editor.write(edits)).find(Boolean);
  }

  /** Under the names that the format's own draws have. */
  private async rangesOf(text: string): Promise<FieldRanges | undefined> {
    return this.formatted ? (await this.formatted.accept(text).catch(unlessUnmet))?.ranges : this.measure(text);
  }

  isReproducible(text: string): Promise<boolean> {
    return this.generators.confirm(text);
  }

  /** The legal ones among some generated texts. A generator that makes another is reported. */
  private async vetted(texts: readonly (string | undefined)[]): Promise<(string | undefined)[]> {
    const legal = await this.legalTexts(texts);
    for (const [at, text] of texts.entries())
      if (legal[at] === undefined && text && !this.stopped() && this.refusedInRow < MOST_RECHECKED)
        legal[at] = await this.reportIfIllegal(text);
    return legal;
  }

  async measure(text: string): Promise<FieldRanges> {
    return rangesOf((await this.recorded?.extremes?.(text)) ?? []);
  }

  private async reportIfIllegal(text: string): Promise<string | undefined> {
    try {
      const accepted = await this.accept(text);
      this.refusedInRow = -Infinity;
      return accepted.text;
    } catch (error) {
      if (!(error instanceof IllegalInput)) throw error;
      if (!(await this.isReproducible(text))) return undefined;
      this.faults.add(illegalInput(text, error.message));
      this.refusedInRow++;
      return undefined;
    }
  }

  private async legalTexts(texts: readonly (string | undefined)[]): Promise<(string | undefined)[]> {
    const { validator } = this.plan;
    if (!validator) return [...texts];
    const distinct = [...new Set(texts.filter((text) => text !== undefined))].filter(
      (text) => text.length <= LIMITS.inputBytes,
    );
    const verdicts = await runEach(this.runnerOf(validator), distinct);
    const legal = new Set(distinct.filter((_, at) => verdicts[at] !== undefined));
    return texts.map((text) => (text !== undefined && legal.has(text) ? text : undefined));
  }

  /** Reads the samples and the first generated cases, which are the same for every run. */
  private study(): NonNullable<ProgramInputs['studied']> {
    const studying = async (): NonNullable<ProgramInputs['studied']> => {
      const generated = await this.generators.generate(SHRINK_SEED, placesFrom(0, STUDIED_CASES));
      // A study that was cut short is not the one that other workers and other runs make.
      if (this.stopped()) this.studied = undefined;
      const given = [...this.problem.samples.map(({ input }) => input), ...(this.plan.examples ?? []), ...generated];
      // With no wishes, a validator prints its least input.
      const known = present(given).length > 0 ? given : ((await this.recorded?.write([[]])) ?? []);
      const texts = (await this.legalTexts(known)).filter((text) => text !== undefined);
      const shortest = Math.min(...texts.map((text) => text.length));
      const read = async (structure: Structure): Promise<Tape[]> => {
        const tapes: (Tape | undefined)[] = [];
        for (const text of texts)
          if (text.length <= Math.max(shortest, LONGEST_STUDIED)) tapes.push(await structure.read(text));
        return tapes.filter((tape) => tape !== undefined);
      };
      const { recorded } = this;
      const recordedTapes = recorded ? await read(recorded) : [];
      const structure = recorded && recordedTapes.length > 0 ? recorded : TEXT_STRUCTURE;
      if (structure !== recorded && this.plan.validator && !this.problem.isPartial && texts.length > 0)
        this.faults.add(NOT_FOLLOWED);
      const tapes = structure === recorded ? recordedTapes : await read(structure);
      return { structure, tapes };
    };
    this.studied ??= studying().catch((error) => {
      this.studied = undefined;
      throw error;
    });
    return this.studied;
  }
}

export const programInputs = (...given: ConstructorParameters<typeof ProgramInputs>): Inputs =>
  new ProgramInputs(...given);

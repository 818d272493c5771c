import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import { IllegalInput, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Program } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import type { Editor, Inputs, Scaler } from '../../format/inputs.js';
import { caseKey, streamOf } from '../../format/random.js';
import { indexAt, type Lane, locate, placesFrom } from '../../format/schedule.js';
import { drawStyle, OPENING_STYLES } from '../../format/style.js';
import type { Edit } from '../../format/tape.js';
import { rangesOf, type Tape } from '../../format/tape.js';
import type { Case } from '../../model/case.js';
import type { FieldRanges } from '../../model/coverage.js';
import { NOTES } from '../../model/explanation.js';
import { type Fault, type FaultLog, illegalInput } from '../../model/fault.js';
import type { Sample } from '../../model/problem.js';
import { SHRINK_SEED } from '../../shrink/shrink.js';
import { definedInputs } from '../defined.js';
import { acceptedBy, legalLayoutOf, programValidator } from '../validators.js';
import { legalShape } from '../walk/sizes.js';
import { type Constraints, inferConstraints } from './constraints.js';
import { GeneratorProgram } from './generator-program.js';
import { Generators } from './generators.js';
import type { NamedProgram, ProgramInputsPlan } from './plan.js';
import { recordedStructure, runEach, type Structure } from './recorder.js';
import { stretch } from './stretch.js';
import { TEXT_STRUCTURE } from './text-structure.js';

const STUDIED_CASES = 40;
const MORE_STUDIED = { rounds: 3, tries: 50, mostFailures: 8 };
const LONGEST_STUDIED = 50_000;
/** A refused text gets a fresh validator and other layouts, until that has been in vain this often. */
const MOST_RECHECKED = 4;
const STRETCH_TRIES = 6;
/** Some validators take quadratic time. Stretching gives up on a case after this long. */
const STRETCH_SECONDS = 3;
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
 * format that its validator's calls show, or else stretched.
 */
class ProgramInputs implements Inputs {
  readonly editor: Editor | undefined;
  readonly scaler: Scaler | undefined;
  readonly legalAmong: Inputs['legalAmong'];
  private readonly formatted: Inputs | undefined;
  private studied: Promise<{ structure: Structure; tapes: Tape[]; constraints: Constraints }> | undefined;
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

  private stretches({ lane, place }: { lane: Lane; place: number }): boolean {
    const { singles, validator, generators } = this.plan;
    const isSingle = lane === 'large' && place < singles.length;
    return !isSingle && validator !== undefined && (lane !== 'small' || generators.length === 0);
  }

  owesCase(lane: Lane, place: number): boolean {
    const { generators, singles } = this.plan;
    const hasProgram = generators.length > 0 || (lane === 'large' && place < singles.length);
    return hasProgram && !this.stretches({ lane, place }) && !this.problem.isPartial && !this.stopped();
  }

  remark(_: Case, index?: number): string | undefined {
    if (index !== undefined && this.stretches(locate(index))) return NOTES.stretched;
    return !this.plan.validator && this.plan.uncheckedEdits ? NOTES.unchecked : undefined;
  }

  async draw(seed: string, lane: Lane, places: readonly number[]): Promise<(Case | undefined)[]> {
    const isSingle = (place: number): boolean => lane === 'large' && place < this.singles.length;
    const seeded = places.filter((place) => !isSingle(place) && !this.stretches({ lane, place }));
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
      else input = await this.longer(seed, lane, place);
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

  private async longer(seed: string, lane: Lane, place: number): Promise<Case | undefined> {
    const { scaler, legalAmong } = this;
    if (!scaler || !legalAmong || lane === 'small') return asCase(await this.stretched(seed, lane, place));
    const [drawn] = (await this.drawn(seed, lane, [lane === 'large' ? place - this.singles.length : place])) ?? [];
    if (drawn) return drawn;
    const random = streamOf(caseKey(seed, this.problem.name, indexAt(lane, place)));
    const budget = new Budget(STRETCH_SECONDS);
    const shaped = await legalShape(scaler, legalAmong, random, lane, () => budget.isSpent || this.stopped());
    return shaped ?? asCase(await this.stretched(seed, lane, place));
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

  private async stretched(seed: string, lane: Lane, place: number): Promise<string | undefined> {
    const study = await this.study();
    if (study.tapes.length === 0) return undefined;
    const random = streamOf(caseKey(seed, this.problem.name, indexAt(lane, place)));
    const budget = new Budget(STRETCH_SECONDS);
    for (let tries = 0; tries < STRETCH_TRIES && !budget.isSpent && !this.stopped(); tries++) {
      const turn = place - this.plan.singles.length;
      const opening =
        lane === 'large' && turn % 2 === 0 && tries < 4
          ? OPENING_STYLES[(turn / 2) % OPENING_STYLES.length]
          : undefined;
      const drawn = drawStyle(random, lane);
      // What is refused at one size is often legal at a smaller one.
      const style = { ...drawn, length: Math.max(4, Math.ceil(drawn.length / 3 ** Math.max(0, tries - 1))) };
      const edit = await stretch(study.structure, study, random, opening ?? style);
      const [text] = edit ? await this.legalTexts(await study.structure.write([edit])) : [];
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** A few samples show neither which numbers are counts nor which conditions hold, so their legal variations are studied too. */
  private async moreTapes(structure: Structure, tapes: readonly Tape[], round: number): Promise<Tape[]> {
    const random = streamOf(`study ${round}`);
    const study = { tapes, constraints: inferConstraints(tapes) };
    const edits: (Edit | undefined)[] = [];
    while (edits.length < MORE_STUDIED.tries && edits.length - present(edits).length < MORE_STUDIED.mostFailures)
      edits.push(await stretch(structure, study, random, drawStyle(random, 'small')));
    const texts = new Set(present(await this.legalTexts(await structure.write(present(edits)))));
    const more: (Tape | undefined)[] = [];
    for (const text of texts) more.push(await structure.read(text));
    return present(more);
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
      const isScarce = structure === recorded && this.plan.generators.length === 0;
      for (let round = 0; isScarce && round < MORE_STUDIED.rounds; round++)
        tapes.push(...(await this.moreTapes(structure, tapes, round)));
      return { structure, tapes, constraints: inferConstraints(tapes) };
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

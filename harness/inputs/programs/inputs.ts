import { Budget } from '../../base/clock.js';
import { IllegalInput } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { digest } from '../../bundle.js';
import { classify } from '../../exec/classify.js';
import type { Program } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import type { Editor, Inputs } from '../../format/inputs.js';
import { caseKey, streamOf } from '../../format/random.js';
import { indexAt, type Lane, locate, placesFrom } from '../../format/schedule.js';
import { drawStyle, OPENING_STYLES } from '../../format/style.js';
import { LENGTH_OF, rangesOf, type Tape } from '../../format/tape.js';
import { type Case, trimLines } from '../../model/case.js';
import type { FieldRanges } from '../../model/coverage.js';
import { NOTES } from '../../model/explanation.js';
import { type FaultLog, illegalInput } from '../../model/fault.js';
import type { Sample } from '../../model/problem.js';
import { SHRINK_SEED } from '../../shrink/shrink.js';
import { type Constraints, inferConstraints } from './constraints.js';
import type { ProgramInputsPlan } from './plan.js';
import { recordedStructure, runEach, type Structure } from './recorder.js';
import { stretch } from './stretch.js';
import { TEXT_STRUCTURE } from './text-structure.js';

const HELPER_SECONDS = 20;
const STUDIED_CASES = 40;
const LONGEST_STUDIED = 50_000;
const STRETCH_TRIES = 6;
/** Some validators take quadratic time. Stretching gives up on a case after this long. */
const STRETCH_SECONDS = 3;
/** Generated cases that are kept, since shrinking draws the same ones for every finding. */
const MOST_KEPT_BYTES = 16 * 2 ** 20;

const asCase = (text: string | undefined): Case | undefined => (text === undefined ? undefined : { text, value: text });

const tidy = (text: string): string =>
  trimLines(text)
    .trimStart()
    .replace(/[ \t]+/g, ' ')
    .replace(/^ /gm, '')
    .replace(/\n+/g, '\n');

/** Generators count their seeds from here. Shrinking counts from 1, as a shell loop does. */
const firstSeed = (seed: string): number => (seed === SHRINK_SEED ? 0 : Number.parseInt(digest(seed).slice(0, 7), 16));

/** The inputs of a problem that comes as programs. Small cases are its generators' own; the others are stretched. */
class ProgramInputs implements Inputs {
  readonly editor: Editor | undefined;
  private studied: Promise<{ structure: Structure; tapes: Tape[]; constraints: Constraints }> | undefined;
  private readonly kept = new Map<string, string | undefined>();
  private keptBytes = 0;
  /** Each generator's longest run that ended. It is infinite for one whose first run did not, which is not run again. */
  private readonly slowest = new Map<string, number>();
  /** The generators that hang on some seeds. They get little more time than their other seeds need. */
  private readonly timedOut = new Set<string>();

  constructor(
    private readonly problem: { readonly name: string; readonly samples: readonly Sample[] },
    private readonly plan: ProgramInputsPlan,
    private readonly runnerOf: (program: Program) => Runner,
    private readonly faults: FaultLog,
  ) {
    if (!plan.validator && !plan.uncheckedEdits) return;
    this.editor = {
      read: async (text) => {
        const tape = await (await this.study()).structure.read(text);
        return tape && { ...tape, rigid: !plan.validator };
      },
      write: async (edits) => (await this.legalAmong(await (await this.study()).structure.write(edits))).map(asCase),
    };
  }

  async accept(text: string): Promise<Case> {
    const { validator } = this.plan;
    let objection = '';
    // A validator is strict about white space, which says nothing about what the input means.
    for (const input of new Set([text, trimLines(text), tidy(text)])) {
      const ending = validator && (await this.runnerOf(validator).fresh({ input, cpuSeconds: HELPER_SECONDS }));
      const outcome = ending && classify({ ...ending, seconds: 0 }, validator);
      if (!outcome || outcome.verdict === 'OK') return { text: input, value: input };
      objection ||= (outcome.stderr.trim() || outcome.actual.trim() || outcome.detail).slice(0, 300);
    }
    throw new IllegalInput(`the validator says: ${objection}`);
  }

  private stretches({ lane, place }: { lane: Lane; place: number }): boolean {
    const { singles, validator, generators } = this.plan;
    const isSingle = lane === 'large' && place < singles.length;
    return !isSingle && validator !== undefined && (lane !== 'small' || generators.length === 0);
  }

  remark(_: Case, index?: number): string | undefined {
    if (index !== undefined && this.stretches(locate(index))) return NOTES.stretched;
    return !this.plan.validator && this.plan.uncheckedEdits ? NOTES.unchecked : undefined;
  }

  async draw(seed: string, lane: Lane, places: readonly number[]): Promise<(Case | undefined)[]> {
    const texts: (string | undefined)[] = [];
    const generated: (string | undefined)[] = [];
    for (const place of places) {
      const single = lane === 'large' ? this.plan.singles[place] : undefined;
      const stretches = this.stretches({ lane, place });
      const rank = lane === 'small' ? place : -indexAt(lane, place);
      texts.push(stretches ? await this.stretched(seed, lane, place) : undefined);
      generated.push(stretches ? undefined : single ? await this.print(single, []) : await this.generate(seed, rank));
    }
    const legal = await this.legalAmong(generated);
    for (const [at, text] of generated.entries())
      texts[at] ??= legal[at] ?? (text && (await this.reportIfIllegal(text)));
    const cases = texts.map(asCase);
    // Recording costs a run, so of the small cases only a few are measured.
    const measured = seed === SHRINK_SEED || !this.plan.recorder ? 0 : lane === 'small' ? 4 : cases.length;
    for (const [at, drawn] of cases.slice(0, measured).entries())
      cases[at] = drawn && { ...drawn, ranges: await this.measure(drawn.text) };
    return cases;
  }

  private async measure(text: string): Promise<FieldRanges> {
    const entries = (await (await this.study()).structure.values?.(text)) ?? [];
    return rangesOf(entries.filter(({ field }) => !field.startsWith(LENGTH_OF)));
  }

  private async reportIfIllegal(text: string): Promise<string | undefined> {
    try {
      return (await this.accept(text)).text;
    } catch (error) {
      if (!(error instanceof IllegalInput)) throw error;
      this.faults.add(illegalInput(text, error.message));
      return undefined;
    }
  }

  private async legalAmong(texts: readonly (string | undefined)[]): Promise<(string | undefined)[]> {
    const { validator } = this.plan;
    if (!validator) return [...texts];
    const distinct = [...new Set(texts.filter((text) => text !== undefined))].filter(
      (text) => text.length <= LIMITS.inputBytes,
    );
    const verdicts = await runEach(this.runnerOf(validator), distinct);
    const legal = new Set(distinct.filter((_, at) => verdicts[at] !== undefined));
    return texts.map((text) => (text !== undefined && legal.has(text) ? text : undefined));
  }

  private async print(
    { name, program }: ProgramInputsPlan['generators'][number],
    words: string[],
  ): Promise<string | undefined> {
    const slowest = this.slowest.get(name);
    if (slowest === Infinity) return undefined;
    const cpuSeconds = Math.min(HELPER_SECONDS, this.timedOut.has(name) ? 1 + 4 * (slowest ?? 0) : Infinity);
    const ending = await this.runnerOf(program).fresh({ input: '', cpuSeconds, arguments: words });
    const isStuck = ending.stop === 'time' || ending.stop === 'asleep';
    if (isStuck) this.timedOut.add(name);
    this.slowest.set(name, isStuck ? (slowest ?? Infinity) : Math.max(slowest ?? 0, ending.seconds));
    const { verdict, detail, actual } = classify({ ...ending, seconds: 0 }, program);
    // One that writes to a file prints nothing, and with no validator that would pass for an input.
    if (verdict === 'OK' && (this.plan.validator || /\S/.test(actual))) return actual;
    const why = verdict === 'OK' ? 'it printed nothing' : detail;
    const reason = `${[name, ...words].join(' ')} failed: ${why}`;
    this.faults.add({ who: 'generator', code: isStuck ? 'timed-out' : 'failed', reason, input: '' });
    return undefined;
  }

  /** Generators take turns. A negative `rank` is for a larger lane with nothing to stretch, and has seeds of its own. */
  private async generate(seed: string, rank: number): Promise<string | undefined> {
    const { generators } = this.plan;
    if (generators.length === 0) return undefined;
    const turn = Math.abs(rank);
    const number = (rank < 0 ? 2 ** 30 : 1) + ((firstSeed(seed) + Math.floor(turn / generators.length)) % 2 ** 30);
    const key = `${turn % generators.length} ${number}`;
    if (this.kept.has(key)) return this.kept.get(key);
    const text = await this.print(generators[turn % generators.length], [String(number)]);
    if (seed === SHRINK_SEED && this.keptBytes < MOST_KEPT_BYTES) {
      this.kept.set(key, text);
      this.keptBytes += 100 + (text?.length ?? 0);
    }
    return text;
  }

  private async stretched(seed: string, lane: Lane, place: number): Promise<string | undefined> {
    const study = await this.study();
    if (study.tapes.length === 0) return undefined;
    const random = streamOf(caseKey(seed, this.problem.name, indexAt(lane, place)));
    const budget = new Budget(STRETCH_SECONDS);
    for (let tries = 0; tries < STRETCH_TRIES && !budget.isSpent; tries++) {
      const turn = place - this.plan.singles.length;
      const opening =
        lane === 'large' && turn % 2 === 0 && tries < 4
          ? OPENING_STYLES[(turn / 2) % OPENING_STYLES.length]
          : undefined;
      const drawn = drawStyle(random, lane);
      // What is refused at one size is often legal at a smaller one.
      const style = { ...drawn, length: Math.max(4, Math.ceil(drawn.length / 3 ** Math.max(0, tries - 1))) };
      const edit = await stretch(study.structure, study, random, opening ?? style);
      const [text] = edit ? await this.legalAmong(await study.structure.write([edit])) : [];
      if (text !== undefined) return text;
    }
    return undefined;
  }

  /** Reads the samples and the first generated cases, which are the same for every run. */
  private study(): NonNullable<ProgramInputs['studied']> {
    const studying = async (): NonNullable<ProgramInputs['studied']> => {
      const known: (string | undefined)[] = this.problem.samples.map(({ input }) => input);
      for (const rank of placesFrom(0, STUDIED_CASES)) known.push(await this.generate(SHRINK_SEED, rank));
      const texts = (await this.legalAmong(known)).filter((text) => text !== undefined);
      const shortest = Math.min(...texts.map((text) => text.length));
      const read = async (structure: Structure): Promise<Tape[]> => {
        const tapes: (Tape | undefined)[] = [];
        for (const text of texts)
          if (text.length <= Math.max(shortest, LONGEST_STUDIED)) tapes.push(await structure.read(text));
        return tapes.filter((tape) => tape !== undefined);
      };
      const recorded = this.plan.recorder && recordedStructure(this.runnerOf(this.plan.recorder));
      const recordedTapes = recorded ? await read(recorded) : [];
      const structure = recorded && recordedTapes.length > 0 ? recorded : TEXT_STRUCTURE;
      const tapes = structure === recorded ? recordedTapes : await read(structure);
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

// The cases of a notation, drawn first within all that its samples do, and then ever further from that.

import { draw } from '../../format/drawer.js';
import type { Assumptions, Editor, Inputs } from '../../format/inputs.js';
import type { Format } from '../../format/io.js';
import { parseNotation } from '../../format/notation/parse.js';
import type { Item } from '../../format/notation/syntax.js';
import { between, caseKey, pick, type Stream, streamOf } from '../../format/random.js';
import { parse } from '../../format/reader.js';
import { replay } from '../../format/replayer.js';
import { indexAt, type Lane } from '../../format/schedule.js';
import { rangesOf } from '../../format/tape.js';
import { type Assumption, type Case, tokensOf } from '../../model/case.js';
import type { Stated } from '../../model/stated.js';
import { nudged } from '../../shrink/mutate.js';
import { definedInputs } from '../defined.js';
import { overriding } from '../overriding.js';
import { CHANCES, type Fact } from './fact.js';
import { type Example, factsOf, formatOfTree, reads, unlessRefused, withFacts } from './facts.js';
import { seenIn } from './seen.js';

/** The small lane keeps to every fact up to the first of these places, and to the likely ones up to the second. */
const OPENING = { all: 48, likely: 160 };
/** After that, what each place in turn keeps to. A stated format is the user's word, so it has most places to itself. */
const TURNS = {
  guessed: ['likely', 'but one', 'likely', 'sample', 'but one', 'all', 'but one', 'sample'],
  partlyRead: ['likely', 'but one', 'none', 'sample', 'but one', 'all', 'none', 'likely'],
  stated: ['none', 'likely', 'none', 'but one'],
} as const;
type Turns = (typeof TURNS)[keyof typeof TURNS];
const ATTEMPTS = 26;
const LONGEST_CHANGED = 1000;
const MOST_CHANGES = 4;
/** An input is read once for each fact. So a very long one is held to the likeliest only, within so many bytes. */
const MOST_READ = 20e6;
const LEAST_ASKED = 2;
/** Under a stated format, a fact must be this likely to be worth a question. */
const PLAIN_CHANCE = 0.12;

const LAYOUT: Assumption = { claim: 'the input may be laid out as the guessed format says' };

const doubtOf = (facts: readonly Fact[]): number =>
  facts.reduce((sum, { chance }) => sum - Math.log(1 - 0.99 * chance), 0);

/** Where a notation comes from. A `reading` of a statement that leaves nothing open is not guessed. */
export interface Standing {
  readonly isGuessed: boolean;
  readonly isLayoutDoubted?: boolean;
  readonly reading?: Stated['reading'];
  /** The fields of which samples say nothing. */
  readonly free?: readonly string[];
}

/** Whether a fact may be a rule that the notation lacks. */
function isOpen({ isRange, chance, field = '' }: Fact, { isGuessed, reading, free }: Standing): boolean {
  if (free?.includes(field)) return false;
  if (!isGuessed) return !isRange && chance >= PLAIN_CHANCE;
  return !isRange || !reading || reading.guessed.includes(field);
}

class SampleFacts implements Assumptions {
  private readonly likely: readonly Fact[];
  private readonly texts: readonly string[];
  private readonly inputs = new Map<Format<unknown>, Inputs>();
  private readonly formats = new Map<string, Format<unknown>>();
  /** A failure is asked about again and again, and one at a statement's bounds takes long to read. */
  private last?: { readonly text: string; readonly broken: Fact[] };

  constructor(
    private readonly name: string,
    private readonly items: readonly Item[],
    private readonly facts: readonly Fact[],
    samples: readonly Example[],
    private readonly standing: Standing,
  ) {
    this.likely = facts.filter(({ chance }) => chance >= CHANCES.doubtful);
    this.texts = samples.map(({ input }) => input);
  }

  private formatWith(facts: readonly Fact[]): Format<unknown> {
    const key = facts.map(({ rule }) => rule).join('\n');
    const format = this.formats.get(key) ?? formatOfTree(withFacts(this.items, facts, this.texts));
    this.formats.set(key, format);
    return format;
  }

  /** A fact that gives a field other values may allow some that the format itself does not. */
  private ifStated(input: Case | undefined, facts: readonly Fact[]): Case | undefined {
    const mayWiden = facts.some(({ rule }) => /^[^("]*:/.test(rule));
    return input && (!mayWiden || reads(this.formatWith([]), input.text)) ? input : undefined;
  }

  private inputsWith(facts: readonly Fact[]): Inputs {
    const format = this.formatWith(facts);
    const inputs = this.inputs.get(format) ?? this.inputsOf(format, facts);
    this.inputs.set(format, inputs);
    return inputs;
  }

  /** Facts may leave so few inputs that drawing finds none, and then it must give up soon. */
  private inputsOf(format: Format<unknown>, facts: readonly Fact[]): Inputs {
    let isDrawable: boolean | undefined;
    const drawOne = (key: string, lane: Lane): Case | undefined =>
      this.ifStated(
        unlessRefused(() => draw(format, streamOf(key), lane, { attempts: ATTEMPTS })),
        facts,
      );
    const inputs = definedInputs(this.name, { format });
    const editor = inputs.editor as Editor;
    return {
      ...inputs,
      editor: {
        ...editor,
        write: async (edits) => (await editor.write(edits)).map((each) => this.ifStated(each, facts)),
      },
      draw: async (seed, lane, places) => {
        isDrawable ??= ['a', 'b'].some((key) => drawOne(key, 'small'));
        return places.map((place) =>
          isDrawable ? drawOne(caseKey(seed, this.name, indexAt(lane, place)), lane) : undefined,
        );
      },
    };
  }

  private askedOf(text: string): Fact[] {
    return this.facts.slice(0, Math.max(LEAST_ASKED, Math.floor(MOST_READ / text.length)));
  }

  private brokenBy(text: string): Fact[] {
    if (this.last?.text !== text)
      this.last = { text, broken: this.askedOf(text).filter((fact) => !reads(this.formatWith([fact]), text)) };
    return this.last.broken;
  }

  private keptAt(lane: Lane, place: number, turns: Turns): readonly Fact[] {
    const { facts, likely } = this;
    if (lane === 'large') return turns === TURNS.guessed ? likely : [];
    if (lane === 'small' && place < OPENING.likely) return place < OPENING.all ? facts : likely;
    const turn = turns[place % turns.length];
    if (turn !== 'but one') return { all: lane === 'small' ? facts : likely, likely, sample: likely, none: [] }[turn];
    if (likely.length === 0) return [];
    const broken = likely[Math.floor(place / turns.length) % likely.length];
    // The steps of one bound go together.
    return likely.filter(
      (fact) => fact !== broken && !(fact.topic && fact.topic === broken.topic && fact.chance < broken.chance),
    );
  }

  /** A changed sample keeps much of what no fact describes, and of what makes its answer interesting. */
  private nearSample(random: Stream, kept: readonly Fact[]): Case | undefined {
    const format = this.formatWith(kept);
    let text: string | undefined = pick(random, this.texts);
    if (text.length > LONGEST_CHANGED) return undefined;
    for (let changes = between(random, 1, MOST_CHANGES); changes > 0 && text !== undefined; changes--)
      text = replay(format, nudged(random, parse(format, text)))?.text;
    if (text === undefined) return undefined;
    const { value, entries } = parse(format, text, false);
    return this.ifStated({ text, value, ranges: rangesOf(entries) }, kept);
  }

  async drawOne(seed: string, lane: Lane, place: number): Promise<Case | undefined> {
    const { isGuessed, reading } = this.standing;
    const turns = TURNS[isGuessed ? (reading ? 'partlyRead' : 'guessed') : 'stated'];
    const kept = this.keptAt(lane, place, turns);
    const near = (): Case | undefined =>
      this.nearSample(streamOf(caseKey(seed, this.name, indexAt(lane, place))), kept);
    const drawn = async (facts: readonly Fact[]): Promise<Case | undefined> =>
      (await this.inputsWith(facts).draw(seed, lane, [place]))[0];
    const isNear = lane === 'small' && place >= OPENING.all && turns[place % turns.length] === 'sample';
    if (kept.length === 0 && !isNear) return undefined;
    return (isNear ? near() : undefined) ?? (await drawn(kept)) ?? near() ?? drawn(this.likely);
  }

  of(text: string): Assumption[] {
    const { isGuessed, isLayoutDoubted, reading } = this.standing;
    // A statement that was read whole vouches for the input, so its facts only order the search.
    if (reading && !isGuessed) return [];
    const isSample = this.texts.some((sample) => String(tokensOf(sample)) === String(tokensOf(text)));
    const broken = this.brokenBy(text);
    const named = broken.filter(({ topic }, at) => !topic || broken.findIndex((other) => other.topic === topic) === at);
    const fields = named.length > 0 ? seenIn(this.items, [{ input: text }]) : [];
    return [
      ...(isLayoutDoubted && !isSample ? [LAYOUT] : []),
      ...named.map(({ rule, claim }) => ({ rule, claim: typeof claim === 'string' ? claim : claim(fields) })),
    ];
  }

  doubtOf(text: string): number {
    return doubtOf(this.brokenBy(text));
  }

  within(text: string): Inputs {
    const broken = this.brokenBy(text);
    return this.inputsWith(this.askedOf(text).filter((fact) => !broken.includes(fact)));
  }

  *surerThan(text: string): Iterable<[key: string, inputs: Inputs]> {
    const broken = this.brokenBy(text);
    if (broken.length > 1) yield ['', this.inputsWith(this.facts)];
    for (const mended of broken) {
      const kept = this.facts.filter((fact) => fact === mended || !broken.includes(fact));
      yield [mended.rule, this.inputsWith(kept)];
      // A likely fact is worth breaking some unlikely ones for.
      const likely = kept.filter((fact) => this.likely.includes(fact));
      if (this.likely.includes(mended) && likely.length < kept.length)
        yield [`${mended.rule} alone`, this.inputsWith(likely)];
    }
  }
}

/** `stated` are the inputs of the notation itself, which stay the judge of what can be read. */
export function withSampleFacts(
  stated: Inputs,
  name: string,
  { text, ...standing }: Standing & { readonly text: string },
  samples: readonly Example[],
): Inputs {
  const items = parseNotation(text);
  const facts = factsOf(items, samples).filter((fact) => isOpen(fact, standing));
  if (facts.length === 0) return stated;
  const assumptions = new SampleFacts(name, items, facts, samples, standing);
  return overriding(stated, {
    assumptions,
    async draw(seed, lane, places) {
      const cases: (Case | undefined)[] = [];
      for (const place of places)
        cases.push((await assumptions.drawOne(seed, lane, place)) ?? (await stated.draw(seed, lane, [place]))[0]);
      return cases;
    },
  });
}

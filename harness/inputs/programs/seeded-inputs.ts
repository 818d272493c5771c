// A package's own generators as a source of cases, beside another source.

import { existsSync, readFileSync } from 'node:fs';
import { storedQuote } from '../../build/tools.js';
import type { Program } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import type { Inputs } from '../../format/inputs.js';
import { between, caseKey, pick, streamOf } from '../../format/random.js';
import { indexAt, type Lane, locate, placesFrom } from '../../format/schedule.js';
import type { Case } from '../../model/case.js';
import type { FaultLog } from '../../model/fault.js';
import { SHRINK_SEED } from '../../shrink/shrink.js';
import { overriding } from '../overriding.js';
import { HELPER_SECONDS } from './generator-program.js';
import { printoutOf, type ReadyGenerator, type SeededGenerator, seeded } from './seeded-calls.js';

/** Every so many cases of a lane, one is a generator's. It costs a process, so small ones thin out. */
const EVERY = { small: 16, laterSmall: 128, medium: 3, large: 3 };
const EARLY_SMALL = 512;
const SERVED: Record<Lane, readonly Lane[]> = { small: ['small'], medium: ['small', 'medium'], large: ['large'] };
const SECONDS: Record<Lane, number> = { small: 2, medium: 4, large: HELPER_SECONDS };
/** A call may draw its size too, and a long case would hold up a batch of short ones. */
const LONGEST: Record<Lane, number> = { small: 20_000, medium: 1_000_000, large: Infinity };
/** The seeds under which a problem is studied and failures are shrunk. What they draw cannot wait for a build. */
const FIXED_SEEDS = ['', SHRINK_SEED];

export interface SeededSource {
  readonly problem: string;
  readonly generators: readonly SeededGenerator[];
  /** Whether the other source has nothing to draw from, so that every case is a generator's. */
  readonly isAlone: boolean;
  readonly faults: FaultLog;
  runnerOf(program: Program): Runner;
  legal(text: string): Promise<Case | undefined>;
  stopped(): boolean;
}

interface Turn {
  readonly program: Program;
  readonly words: readonly string[];
  /** As a person would type it. */
  readonly line: string;
}

class SeededCases {
  private readonly ready = new Map<SeededGenerator, ReadyGenerator>();
  private readonly calls: readonly (readonly [SeededGenerator, number])[];
  /** A generator that hangs would use up the search. */
  private readonly stuck = new Set<Program>();

  constructor(private readonly source: SeededSource) {
    this.calls = source.generators.flatMap((each) => placesFrom(0, each.callCount).map((at) => [each, at] as const));
  }

  isOurs(lane: Lane, place: number): boolean {
    const every = lane === 'small' && place >= EARLY_SMALL ? EVERY.laterSmall : EVERY[lane];
    return this.source.isAlone || place % every === every - 1;
  }

  /** Takes in the generators that were built since the last draw. */
  refresh(): void {
    for (const generator of this.source.generators) {
      if (this.ready.has(generator) || !existsSync(generator.file)) continue;
      const ready: ReadyGenerator = JSON.parse(readFileSync(generator.file, 'utf8'));
      this.ready.set(generator, ready);
      if (ready.failure) this.note(ready.failure);
    }
  }

  /** The choice depends on the seed and the place alone, so it is left open where it meets an unbuilt generator. */
  turnAt(seed: string, lane: Lane, place: number): Turn | 'unbuilt' | undefined {
    const random = streamOf(`${caseKey(seed, this.source.problem, indexAt(lane, place))}:generator`);
    for (let tries = 0; tries < 4 * this.calls.length; tries++) {
      const [generator, at] = pick(random, this.calls);
      const ready = this.ready.get(generator);
      if (!ready) return 'unbuilt';
      const call = ready.calls.at(at);
      if (!ready.program || !call || !SERVED[lane].includes(call.lane)) continue;
      const words = seeded(call.words, between(random, 1, 2 ** 31 - 1));
      return { program: ready.program, words, line: [generator.name, ...words].map(storedQuote).join(' ') };
    }
    return undefined;
  }

  async print({ program, words, line }: Turn, lane: Lane): Promise<string | undefined> {
    if (this.stuck.has(program)) return undefined;
    const printout = await printoutOf(this.source.runnerOf(program), words, SECONDS[lane]);
    if (printout.kind === 'printed') return printout.text.length <= LONGEST[lane] ? printout.text : undefined;
    if (printout.kind === 'stopped') this.stuck.add(program);
    this.note(`${line} failed: ${printout.reason}`);
    return undefined;
  }

  private note(reason: string): void {
    this.source.faults.add({ who: 'generator', code: 'failed', reason, input: '' });
  }
}

/** A refused input is no fault, since a call may be meant for another group. `inputs` then draw in its place. */
export function withSeededGenerators(inputs: Inputs, source: SeededSource): Inputs {
  if (source.generators.length === 0) return inputs;
  const cases = new SeededCases(source);
  /** The large lane opens with a fixed list of shapes, so its places are moved up and none is lost. */
  const otherPlace = (lane: Lane, place: number): number =>
    lane === 'large' ? place - Math.floor(place / EVERY.large) : place;
  const generated = async (seed: string, lane: Lane, place: number): Promise<Case | undefined> => {
    const turn = cases.turnAt(seed, lane, place);
    if (turn === 'unbuilt') return undefined;
    const text = turn && (await cases.print(turn, lane));
    const input = text && (await source.legal(text));
    return input || (await inputs.draw(lane === 'large' ? `${seed}:spare` : seed, lane, [place]))[0];
  };
  return overriding(inputs, {
    async draw(seed, lane, places) {
      if (FIXED_SEEDS.includes(seed)) return inputs.draw(seed, lane, places);
      cases.refresh();
      const others = places.filter((place) => !cases.isOurs(lane, place)).map((place) => otherPlace(lane, place));
      const drawn = others.length > 0 ? await inputs.draw(seed, lane, others) : [];
      const made: (Case | undefined)[] = [];
      let next = 0;
      for (const place of places) {
        const isOurs = cases.isOurs(lane, place);
        if (isOurs ? source.stopped() : next === drawn.length) break;
        made.push(isOurs ? await generated(seed, lane, place) : drawn[next++]);
      }
      return made;
    },
    async callOf(seed, index, text) {
      const { lane, place } = locate(index);
      cases.refresh();
      const turn = cases.isOurs(lane, place) && cases.turnAt(seed, lane, place);
      return turn && turn !== 'unbuilt' && (await cases.print(turn, lane)) === text ? turn.line : undefined;
    },
  });
}

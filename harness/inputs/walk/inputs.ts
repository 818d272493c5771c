// Where few draws are legal, legal inputs are walked to. A case still depends on its seed and its index alone.

import { Budget } from '../../base/clock.js';
import { UserError } from '../../base/errors.js';
import type { Inputs } from '../../format/inputs.js';
import { caseKey, logUniform, streamOf } from '../../format/random.js';
import { indexAt, type Lane } from '../../format/schedule.js';
import type { Case } from '../../model/case.js';
import { overriding } from '../overriding.js';
import { grown } from './grow.js';
import { legalShape } from './sizes.js';
import { isRare, legalShareOf, poolOf, type Sifted, type Timing } from './study.js';
import { type Pool, Walk } from './walk.js';

/** One small case in so many is still drawn, since a walk stays near the inputs that it starts from. */
const DRAWN_EVERY = 8;
/** So many small cases in a row come from one walk. */
const WALK_LENGTH = 256;
const KEPT_WALKS = 8;
const NEARBY_ROUNDS = 3;
/**
 * How often a longer case is drawn again before one is grown, and to how many values it is grown. Some validators take
 * quadratic time, so the clock ends that too.
 */
const LONGER = {
  medium: { redraws: 2, least: 60, most: 4000, seconds: 0.3 },
  large: { redraws: 1, least: 300_000, most: 300_000, seconds: 1.5 },
} as const;

type Cases = (Case | undefined)[];

export interface Veto extends Timing {
  readonly problem: string;
  readonly samples: readonly string[];
  /** Leaves a gap for each illegal case that `inputs` let through. */
  sift(cases: Cases): Promise<Cases>;
  /** The same for medium and large cases. */
  siftLonger(cases: Cases): Promise<Cases>;
  /** The error's message, if the problem cannot do without a legal input and none is found. */
  whyNone?(): Promise<string>;
}

class WalkedCases {
  private readonly walks = new Map<string, Walk>();
  private studied: Pool | undefined;

  constructor(
    private readonly source: Sifted,
    private readonly longSource: Sifted,
    private readonly veto: Veto,
    private readonly inputs: Inputs,
  ) {}

  async pool(): Promise<Pool> {
    const { samples, stopped, patience } = this.veto;
    const pool = this.studied ?? (await poolOf(this.source, samples, { stopped, patience }));
    // A study that was cut short is not the one that other workers make.
    if (!stopped()) this.studied = pool;
    return pool;
  }

  async small(seed: string, place: number): Promise<Case | undefined> {
    const first = place - (place % WALK_LENGTH);
    const key = caseKey(seed, this.veto.problem, indexAt('small', first));
    const walk = this.walks.get(key) ?? new Walk(this.source.editor, await this.pool(), key);
    this.walks.set(key, walk);
    for (const oldest of this.walks.keys()) if (this.walks.size > KEPT_WALKS) this.walks.delete(oldest);
    const rank = place - first - Math.floor((place - first) / DRAWN_EVERY);
    while (rank >= walk.found.length && !walk.isOver && !this.veto.stopped()) await walk.step();
    return walk.found.at(rank);
  }

  async longer(seed: string, lane: keyof typeof LONGER, place: number): Promise<Case | undefined> {
    const { problem, patience } = this.veto;
    const { redraws, least, most, seconds } = LONGER[lane];
    const drawing = new Budget((patience * seconds) / 2);
    for (let draws = 0; draws <= redraws && !drawing.isSpent && !this.veto.stopped(); draws++) {
      const [drawn] = await this.longSource.draw(draws > 0 ? `${seed}:again ${draws}` : seed, lane, [place]);
      if (drawn) return drawn;
    }
    const random = streamOf(caseKey(seed, problem, indexAt(lane, place)));
    const { scaler, legalAmong } = this.inputs;
    const shaping = new Budget(patience * seconds);
    const sift = async (cases: Cases): Promise<Cases> => this.veto.siftLonger((await legalAmong?.(cases)) ?? cases);
    const shaped =
      scaler && (await legalShape(scaler, sift, random, lane, () => shaping.isSpent || this.veto.stopped()));
    if (shaped?.isFull) return shaped.input;
    const { tapes } = await this.pool();
    if (tapes.length === 0) return shaped?.input;
    const growing = new Budget(patience * seconds);
    const stopped = (): boolean => growing.isSpent || this.veto.stopped();
    const long = await grown(this.longSource.editor, tapes, random, least + logUniform(random, most - least), stopped);
    if (shaped && shaped.input.text.length > (long?.text.length ?? 0)) return shaped.input;
    // An input of a fixed size cannot grow.
    return long ?? this.small(`${seed}:${lane}`, place);
  }
}

/** `inputs` as they are, if their draws are legal. It takes some runs to see that, so this is done once for a problem. */
export async function withWalks(inputs: Inputs, veto: Veto): Promise<Inputs> {
  const { editor, scaler } = inputs;
  if (!editor) return inputs;
  const siftedWith = (sift: Veto['sift']): Sifted => ({
    draw: async (...given) => sift(await inputs.draw(...given)),
    editor: { read: (text) => editor.read(text), write: async (edits) => sift(await editor.write(edits)) },
  });
  const source = siftedWith(veto.sift);
  const cases = new WalkedCases(source, siftedWith(veto.siftLonger), veto, inputs);
  const small = await legalShareOf(source, 'small', veto);
  // A source with no scaler makes its longer cases from legal ones already.
  const medium = scaler ? await legalShareOf(source, 'medium', veto) : 1;
  if (!isRare(small) && medium === 1) return inputs;
  if (isRare(small) && (await cases.pool()).tapes.length === 0) {
    if (veto.whyNone && small === 0 && !veto.stopped()) throw new UserError(await veto.whyNone());
    return inputs;
  }

  const isDrawn = (lane: Lane, place: number): boolean =>
    lane === 'small' ? !isRare(small) || place % DRAWN_EVERY === DRAWN_EVERY - 1 : !scaler;
  return overriding(inputs, {
    async draw(seed, lane, places) {
      const drawn = await inputs.draw(
        seed,
        lane,
        places.filter((place) => isDrawn(lane, place)),
      );
      const made: Cases = [];
      let next = 0;
      for (const place of places) {
        if (isDrawn(lane, place)) {
          if (next === drawn.length) break;
          made.push(drawn[next++]);
          continue;
        }
        const walked = await (lane === 'small' ? cases.small(seed, place) : cases.longer(seed, lane, place));
        if (veto.stopped() && (!walked || lane !== 'small')) break;
        made.push(walked);
      }
      return made;
    },
    async nearby(random, start) {
      const walk = new Walk(source.editor, { tapes: [start], rates: [] }, String(random()));
      for (let round = 0; round < NEARBY_ROUNDS && !veto.stopped(); round++) await walk.step();
      return walk.found;
    },
    owesCase: (lane, place) => isDrawn(lane, place) && inputs.owesCase?.(lane, place) === true,
    // The climb passes over what validators refuse, but would spend its time on what only an oracle's assertions do.
    scaler: medium < 1 / 3 && !inputs.legalAmong ? undefined : scaler,
  });
}

// Passes alone stall above the minimum about half the time. What gets out is to search again below the best.

import { pick, type Stream, streamOf } from '../format/random.js';
import { type Lane, placesFrom } from '../format/schedule.js';
import type { Edit, Tape } from '../format/tape.js';
import { type Case, compareInputs, compareLength, countTokens } from '../model/case.js';
import { boosts, cutAndRetuned, resized, withOtherValues } from './mutate.js';
import { COARSE_PASSES, HASTY_PASSES, LONG_PASSES, PASSES } from './passes.js';
import type { ShrinkState } from './state.js';

/** Shrinking draws from one fixed seed, so that one mistake tends to end in one finding whatever the run's seed. */
export const SHRINK_SEED = '';

const BATCH = 250;
/** A search ends after this many tries, or seconds, without a shorter failure. */
const PATIENCE = { tries: 12_000, seconds: 4 };
/** Above this many tokens, random changes are too unlikely to hit anything. */
const MUTABLE_TOKENS = 120;
/** No result is larger than the smallest failure among this many generated cases. */
const LEAST_DRAWN = 500;
const DRAW_MS = 200;
const MOST_RESTARTS = 6;
const POOL = 24;
/** Retuning a long input ends after this many tries, or seconds, without a shorter failure. */
const RETUNING = { tries: 120, seconds: 2 };
const LONGEST_POLISHED = 3000;

const isMutable = ({ text }: Case): boolean => text.length < 5 * MUTABLE_TOKENS && countTokens(text) <= MUTABLE_TOKENS;

class Search {
  private readonly random: Stream = streamOf(SHRINK_SEED);
  private readonly drawn: Record<Lane, number> = { small: 0, medium: 0, large: 0 };
  /** Failing cases near the best, from which mutations start. */
  private pool: Tape[] = [];
  private restarts = 0;

  constructor(private readonly state: ShrinkState) {}

  private isSmaller = (input: Case | undefined): boolean =>
    input !== undefined && compareInputs(input.text, this.state.best.text) < 0;

  /** Up to `count` cases: fewer from a generator that is a slow program. */
  private async draw(lane: Lane, count: number): Promise<(Case | undefined)[]> {
    const cases: (Case | undefined)[] = [];
    const size = lane === 'small' ? 25 : 2;
    for (
      const end = performance.now() + DRAW_MS;
      cases.length < count && performance.now() < end;
      this.drawn[lane] += size
    ) {
      cases.push(...(await this.state.inputs.draw(SHRINK_SEED, lane, placesFrom(this.drawn[lane], size))));
    }
    return cases;
  }

  async drawSmaller(lane: Lane, count: number): Promise<void> {
    await this.smallestFailing((await this.draw(lane, count)).filter(this.isSmaller));
  }

  /** Draws what is left of the least number of cases, and tries them together. */
  async drawEnough(): Promise<void> {
    const drawn: (Case | undefined)[] = [];
    while (this.drawn.small < LEAST_DRAWN && !this.state.stopped())
      drawn.push(...(await this.draw('small', LEAST_DRAWN - this.drawn.small)).filter(this.isSmaller));
    await this.smallestFailing(drawn);
  }

  /** Tries them from the smallest up, and stops at the first that fails. */
  private async smallestFailing(drawn: readonly (Case | undefined)[]): Promise<Case | undefined> {
    const ascending = drawn.filter((input) => input !== undefined).sort((a, b) => compareInputs(a.text, b.text));
    return (await this.state.failing(ascending, true))[0];
  }

  /** Another failure may lie above another minimum. */
  async restart(): Promise<void> {
    if (this.restarts >= MOST_RESTARTS) return;
    const failure = await this.smallestFailing(await this.draw('small', BATCH / 2));
    if (!failure) return;
    this.restarts++;
    await this.keep(await this.state.descend(failure, COARSE_PASSES));
  }

  /** Goes up to an extreme, in the hope of coming down further. */
  async detour(): Promise<void> {
    const { state } = this;
    const tape = state.stopped() ? undefined : await state.inputs.editor?.read(state.best.text);
    for (const edit of tape && !tape.rigid ? boosts(tape) : []) {
      if (state.stopped()) return;
      const [boosted] = await state.failing((await state.inputs.editor?.write([edit])) ?? [], true);
      if (boosted) await state.descend(boosted, isMutable(boosted) ? COARSE_PASSES : HASTY_PASSES);
    }
  }

  /** A failure that needs a large total takes fewer items when each adds more. */
  async retune(): Promise<void> {
    const { state } = this;
    const { editor } = state.inputs;
    let tape = await editor?.read(state.best.text);
    for (let tries = 0, end = performance.now() + RETUNING.seconds * 1000; tape && !tape.rigid; tries++) {
      if (tries >= RETUNING.tries || performance.now() > end || state.stopped()) return;
      // One more item in a short list may do the same.
      const base: Tape = this.random() < 0.3 ? await this.reshaped(tape, true) : tape;
      const written = (await editor?.write([cutAndRetuned(this.random, base)])) ?? [];
      if ((await state.failing(written.filter(this.isSmaller), true)).length === 0) continue;
      tape = await editor?.read((await state.descend(state.best, HASTY_PASSES)).text);
      [tries, end] = [0, performance.now() + RETUNING.seconds * 1000];
    }
  }

  async keep(failure: Case): Promise<void> {
    const tape = await this.state.inputs.editor?.read(failure.text);
    if (tape) this.pool = [tape, ...this.pool.slice(0, POOL - 1)];
  }

  private async reshaped(tape: Tape, grow: boolean): Promise<Tape> {
    const { editor } = this.state.inputs;
    const [written] = (await editor?.write([resized(this.random, tape, grow)])) ?? [];
    return (written && (await editor?.read(written.text))) || tape;
  }

  /** Cuts a failing case down, and tries other values in what is left. */
  async mutate(): Promise<void> {
    const { state, random } = this;
    const best = await state.inputs.editor?.read(state.best.text);
    // With nothing to check them, random changes soon give an input that fails only because it is illegal.
    if (!best || best.rigid) return;
    const edits: Edit[] = [];
    while (edits.length < BATCH) {
      let base = random() < 0.5 || this.pool.length === 0 ? best : pick(random, this.pool);
      if (random() < 0.15) base = await this.reshaped(base, true);
      if (random() < 0.6) base = await this.reshaped(base, false);
      while (base.entries.length > best.entries.length && random() < 0.9) base = await this.reshaped(base, false);
      const chance = pick(random, [0.1, 0.3, 0.6, 1]);
      for (let count = 0; count < 25; count++) edits.push(withOtherValues(random, base, chance));
    }
    const tokens = countTokens(state.best.text);
    const written = (await state.inputs.editor?.write(edits)) ?? [];
    // A few that are as long but no smaller are let in, so that the pool moves along a plateau.
    const worthTrying = written.filter(
      (input) => this.isSmaller(input) || (input && countTokens(input.text) === tokens && random() < 0.1),
    );
    const failures = await state.failing(worthTrying, false);
    if (failures.length > 0) await this.keep(pick(random, failures));
  }
}

/** Lowers `state.best` to the smallest failure among the first generated cases, if that is smaller. */
export const tryGenerated = (state: ShrinkState): Promise<void> => new Search(state).drawEnough();

/** Lowers `state.best` to the smallest failure that can be found before `state.stopped`. */
export async function shrink(state: ShrinkState): Promise<void> {
  const search = new Search(state);

  // Large failures shrink slowly, so look for a small one first.
  for (let round = 0; round < 4 && !isMutable(state.best) && !state.stopped(); round++)
    await search.drawSmaller('small', BATCH);
  if (!isMutable(state.best) && !state.stopped()) await search.drawSmaller('medium', 30);

  let settled: Case | undefined;
  let detoured: Case | undefined;
  let retuned: Case | undefined;
  if (!isMutable(state.best)) {
    await state.descend(state.best, HASTY_PASSES);
    await search.detour();
    detoured = state.best;
  }
  let since = { tries: 0, time: performance.now() };
  while (!state.stopped()) {
    const before = state.best;
    if (settled !== state.best) {
      // No one works through a long input, so there only its length is worth the time.
      const isLong = state.best.text.length > LONGEST_POLISHED;
      const coarse = await state.descend(state.best, isLong ? LONG_PASSES : COARSE_PASSES);
      if (coarse.text.length <= LONGEST_POLISHED) await state.descend(coarse, PASSES);
      settled = state.best;
    }
    if (!detoured || countTokens(state.best.text) < 0.9 * countTokens(detoured.text)) {
      await search.detour();
      detoured = state.best;
    }
    if (isMutable(state.best) && state.inputs.editor) {
      await search.restart();
      for (let round = 0; round < 3; round++) await search.mutate();
    }
    if (!isMutable(state.best) && retuned !== state.best && !state.stopped()) {
      await search.retune();
      retuned = state.best;
    }
    await search.drawSmaller('small', BATCH);
    since.tries += 4 * BATCH;
    if (compareLength(state.best.text, before.text) < 0) since = { tries: 0, time: performance.now() };
    const spent =
      since.tries >= PATIENCE.tries ||
      performance.now() - since.time > PATIENCE.seconds * 1000 ||
      state.best.text.length > LONGEST_POLISHED;
    if (spent) await search.drawEnough();
    if (spent && settled === state.best) return;
  }
}

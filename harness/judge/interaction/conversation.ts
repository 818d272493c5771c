// Relays between a candidate and an interactor, keeps what they say, and sees how it ends.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Side } from '../../exec/piped.js';
import type { Ending } from '../../exec/program.js';
import { endsWell } from '../../exec/program.js';
import type { Activity } from '../../exec/system/pipes.js';
import type { Turn } from '../../model/dialogue.js';

/** Starts a side, which passes all that it says to `hear`. */
export type StartSide = (hear: (text: string) => void) => Side;

export const INTERACTOR_SECONDS = 10;
const TICK_SECONDS = 0.01;
/** How long program and interactor must both wait to be in a deadlock. A process that polls may be waiting for a timer. */
const DEADLOCK_SECONDS = { reading: 0.08, polling: 1.5, screening: 0.015 };
/** What a judge's clock allows beyond the CPU time. */
const SPARE_SECONDS = 2;
/** How long a side gets to end by itself, where its ending only adds to what is known. */
const GRACE_SECONDS = 0.05;
/** Where the system cannot say whether the interactor waits for input, it counts as waiting after this long. */
const ASSUMED_WAITING_SECONDS = 0.5;

export interface Terms {
  /** The candidate's limits. */
  readonly seconds: number;
  readonly outputBytes: number;
  /**
   * A screening is followed only as far as it takes to tell a pass from the rest. A fresh run will find out the
   * details, so `seconds` are on the clock, and a deadlock needs no second look.
   */
  readonly isScreening?: boolean;
}

/** What came first. */
export type Course =
  /** `wasWaiting` says that the interactor was still reading when the candidate had ended. */
  | { readonly kind: 'candidate-ended'; readonly wasWaiting: boolean }
  | { readonly kind: 'interactor-ended' }
  /** `heldBack` says that it was the interactor's turn, and that it had text which it never flushed. */
  | { readonly kind: 'deadlock'; readonly heldBack: boolean }
  | { readonly kind: 'candidate-slept' | 'candidate-flooded' | 'interactor-stuck' }
  /** The candidate crashed or was stopped at a limit, and the interactor did not come to an end. */
  | { readonly kind: 'candidate-failed' }
  /** The two went on talking for longer than any judge waits. */
  | { readonly kind: 'endless' };

export interface Conversation {
  readonly course: Course;
  readonly turns: Turn[];
  readonly candidate: Ending;
  readonly interactor: Ending;
}

const isWaiting = (activity: Activity): activity is 'reading' | 'polling' =>
  activity === 'reading' || activity === 'polling';

class Relay {
  private readonly turns: Turn[] = [];
  private readonly sides: Record<Turn['from'], Side>;
  private readonly hasEnded = { candidate: false, interactor: false };
  private readonly bytes = { candidate: 0, interactor: 0 };
  private isRelaying = true;

  constructor(
    start: Record<Turn['from'], StartSide>,
    private readonly terms: Terms,
  ) {
    this.sides = {
      candidate: start.candidate((text) => this.pass('candidate', text)),
      interactor: start.interactor((text) => this.pass('interactor', text)),
    };
    for (const name of ['candidate', 'interactor'] as const) {
      const note = (): void => {
        this.hasEnded[name] = true;
      };
      this.sides[name].ended.then(note, note);
    }
  }

  async run(): Promise<Conversation> {
    const { candidate, interactor } = this.sides;
    try {
      const course = await this.follow();
      if (course.kind !== 'interactor-ended' && course.kind !== 'candidate-ended')
        for (const side of [candidate, interactor]) side.stop();
      return { course, turns: this.turns, candidate: await candidate.ended, interactor: await interactor.ended };
    } finally {
      for (const side of [candidate, interactor]) side.stop();
      // The next run opens the same pipes.
      await Promise.allSettled([candidate.ended, interactor.ended]);
    }
  }

  private pass(from: Turn['from'], text: string): void {
    this.bytes[from] += text.length;
    if (!this.isRelaying || this.bytes[from] > this.terms.outputBytes) return;
    const last = this.turns.at(-1);
    if (last?.from === from) last.text += text;
    else this.turns.push({ from, text });
    this.sides[from === 'candidate' ? 'interactor' : 'candidate'].send(text);
  }

  /** Returns early if one of these sides ends. */
  private async wait(seconds: number, ...names: Turn['from'][]): Promise<void> {
    await Promise.race([sleep(1000 * seconds), ...names.map((name) => this.sides[name].ended)]);
  }

  /** Ticks are counted and not timed, so that a busy machine accuses no one. */
  private async follow(): Promise<Course> {
    const { candidate, interactor } = this.sides;
    const { seconds, outputBytes, isScreening } = this.terms;
    const seen = { bytes: 0, bothWait: 0, candidateSleeps: 0, interactorBusy: 0, unknown: 0, talk: 0 };
    for (;;) {
      await this.wait(TICK_SECONDS, 'candidate', 'interactor');
      if (this.bytes.candidate > outputBytes) return { kind: 'candidate-flooded' };
      if (this.hasEnded.interactor) return this.afterInteractor();
      if (this.hasEnded.candidate) return this.afterCandidate();
      const bytes = this.bytes.candidate + this.bytes.interactor;
      const other = interactor.activity;
      if (bytes !== seen.bytes) {
        Object.assign(seen, { bytes, bothWait: 0, interactorBusy: 0, unknown: 0 });
        // An interactor that pauses before each reply takes as long on any machine, and spends no one's CPU time.
        if (isScreening || other === 'asleep') seen.talk += TICK_SECONDS;
        if (seen.talk > seconds) return { kind: 'endless' };
        continue;
      }
      // An interactor that is ending closes its output too, and the candidate must not hear of that before we do.
      if (interactor.hasClosedOutput && other !== 'working') candidate.closeInput();
      const own = candidate.activity;
      seen.bothWait = isWaiting(own) && isWaiting(other) ? seen.bothWait + TICK_SECONDS : 0;
      if (own === 'unknown' || other === 'unknown') seen.unknown += TICK_SECONDS;
      else if (!isWaiting(other)) seen.interactorBusy += TICK_SECONDS;
      else if (own === 'asleep' || isScreening) seen.candidateSleeps += TICK_SECONDS;
      const bothRead = own === 'reading' && other === 'reading';
      if (seen.bothWait > DEADLOCK_SECONDS[bothRead ? (isScreening ? 'screening' : 'reading') : 'polling'])
        return this.deadlock();
      // By then, a side that was working would have been stopped at its limit.
      if (seen.unknown > seconds + (isScreening ? 0 : INTERACTOR_SECONDS)) return this.deadlock();
      if (seen.candidateSleeps > seconds) return { kind: 'candidate-slept' };
      if (seen.interactorBusy > (isScreening ? SPARE_SECONDS : INTERACTOR_SECONDS)) return { kind: 'interactor-stuck' };
    }
  }

  /** An interactor that ends writes out what it has buffered. */
  private async deadlock(): Promise<Course> {
    const before = this.bytes.interactor;
    if (this.terms.isScreening || this.turns.at(-1)?.from === 'interactor')
      return { kind: 'deadlock', heldBack: false };
    this.isRelaying = false;
    this.sides.interactor.closeInput();
    await this.wait(ASSUMED_WAITING_SECONDS, 'interactor');
    return { kind: 'deadlock', heldBack: this.bytes.interactor > before };
  }

  private async afterInteractor(): Promise<Course> {
    const { candidate, interactor } = this.sides;
    const { seconds, outputBytes, isScreening } = this.terms;
    const hasAccepted = endsWell(await interactor.ended);
    // What a refused program prints on an empty input is no part of the dialogue.
    this.isRelaying = hasAccepted;
    candidate.closeInput();
    if (!hasAccepted) await this.wait(GRACE_SECONDS, 'candidate');
    for (let asleep = 0; hasAccepted && !this.hasEnded.candidate; ) {
      await this.wait(TICK_SECONDS, 'candidate');
      if (this.bytes.candidate > outputBytes) return { kind: 'candidate-flooded' };
      if (isScreening || (!this.hasEnded.candidate && candidate.activity !== 'working')) asleep += TICK_SECONDS;
      if (asleep > seconds + (isScreening ? 0 : SPARE_SECONDS)) return { kind: 'candidate-slept' };
    }
    candidate.stop();
    return { kind: 'interactor-ended' };
  }

  /** The interactor may refuse the last words, and must do so before it is told that there are no more. */
  private async afterCandidate(): Promise<Course> {
    const { candidate, interactor } = this.sides;
    const ending = await candidate.ended;
    if (this.terms.isScreening && endsWell(ending)) interactor.closeInput();
    // A program that was stopped at a limit has lost first, however much of its output the interactor has yet to read.
    const patience = ending.stop === 'none' ? INTERACTOR_SECONDS : GRACE_SECONDS;
    let wasWaiting = false;
    for (let seconds = 0, waited = 0; !this.hasEnded.interactor; seconds += TICK_SECONDS) {
      if (seconds > patience) return { kind: endsWell(ending) ? 'interactor-stuck' : 'candidate-failed' };
      await this.wait(TICK_SECONDS, 'interactor');
      if (wasWaiting || this.hasEnded.interactor) continue;
      const { activity } = interactor;
      waited = activity === 'working' ? 0 : waited + TICK_SECONDS;
      wasWaiting = activity === 'reading' || waited > ASSUMED_WAITING_SECONDS;
      if (wasWaiting) interactor.closeInput();
    }
    return { kind: 'candidate-ended', wasWaiting };
  }
}

export const converse = (...given: ConstructorParameters<typeof Relay>): Promise<Conversation> =>
  new Relay(...given).run();

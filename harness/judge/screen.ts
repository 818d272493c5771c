// The one loop that puts many cases to a candidate. What a screening is worth is for its caller to decide.

import { type Protocol, type Screening, UNSCREENED } from './protocol.js';
import { type Answer, type AnsweredCase, isAnswered } from './truth.js';

export interface Screened extends Screening {
  /** The case's place among the answers. */
  readonly at: number;
  readonly answered: AnsweredCase;
}

export interface ScreenOptions {
  /** Whether the case at this place skips the warm runner, and is `unknown`. */
  fresh?(at: number): boolean;
  /** How long the warm runner may spend on a case. It is asked anew for each part. */
  patience?(): number | undefined;
  /** Asked before each part but the first, and after each case that did not pass. */
  stopped?(): boolean;
}

/** Gives `visit` each case that can be run, in order, until it returns true. Returns whether all were visited. */
export async function screenEach(
  protocol: Protocol,
  answers: readonly Answer[],
  { fresh, patience, stopped }: ScreenOptions,
  visit: (screened: Screened) => Promise<boolean | undefined> | boolean | undefined,
): Promise<boolean> {
  const places: number[] = [];
  for (let at = 0; at < answers.length; at++) if (isAnswered(answers[at])) places.push(at);
  const cases = places.map((at) => answers[at] as AnsweredCase);
  for (let next = 0; next < cases.length; ) {
    if (next > 0 && stopped?.()) return false;
    const { level } = protocol.runner;
    const screenings = fresh?.(places[next]) ? [UNSCREENED] : await protocol.screen(cases.slice(next), patience?.());
    for (const { kind, output, seconds } of screenings) {
      const isEnd = visit({ kind, output, seconds, at: places[next], answered: cases[next++] });
      // Most visits have nothing to wait for, and an `await` costs as much as they do.
      if (isEnd && (await isEnd)) return false;
      // What a runner said is worth nothing once it has been given up.
      if (kind !== 'pass' && (protocol.runner.level !== level || stopped?.())) break;
    }
  }
  return true;
}

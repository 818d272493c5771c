// What the cases round a counterexample say about it.

import { Budget } from '../base/clock.js';
import { streamOf } from '../format/random.js';
import { placesFrom } from '../format/schedule.js';
import { type Edit, HIGH_PART, LENGTH_OF, labelOf, type Tape } from '../format/tape.js';
import type { Judging } from '../judge/confirm.js';
import type { Role } from '../judge/judges.js';
import { warm } from '../judge/question.js';
import { isAnswered } from '../judge/truth.js';
import { type Case, tokensOf } from '../model/case.js';
import type { Explanation } from '../model/explanation.js';
import type { JudgedBy } from '../model/verdict.js';
import { resized, withFieldShifted, withOtherValues } from '../shrink/mutate.js';
import { withValues } from '../shrink/passes.js';
import type { Trial } from '../shrink/state.js';
import { contrast, type Observed } from './contrast.js';

const SEED = 'explain';
const ENOUGH = { cases: 600, failures: 30, seconds: 1 };
const LONGEST_NEIGHBOUR = 2000;
/** The brackets and the comma round an item of a function's argument are no part of it. */
const ITEM_OF_LIST = /^\[*(-?[\d.]+|"[^"]*"|true|false)\]*,?$/;

/** A word's length and a long number's high part are fields, but what the reader sees change is the word or the number. */
const tokenNameOf = (field: string): string => labelOf(field).replace(LENGTH_OF, '').replace(HIGH_PART, '');

export class Surroundings {
  constructor(
    private readonly problem: Judging,
    private readonly role: Role,
    private readonly judgedBy: JudgedBy,
    private readonly trial: Trial,
    private readonly stopped: () => boolean,
  ) {}

  private async observe(drawn: readonly (Case | undefined)[]): Promise<Observed[]> {
    const { inputs, judges } = this.problem;
    const distinct = [
      ...new Map(drawn.filter((input) => input !== undefined).map((input) => [input.text, input])).values(),
    ];
    // The reference lacks the oracle's tags, so its cases would blur the counts.
    const judged = (await judges.answer(this.role, distinct, warm('small'))).filter(isAnswered);
    const answered = judged.filter(
      ({ judgedBy }) =>
        judgedBy === 'oracle' ||
        (this.judgedBy !== 'oracle' && (judgedBy !== 'none' || this.judgedBy === 'none' || this.judgedBy === 'itself')),
    );
    const observed: Observed[] = [];
    for (const [at, fails] of (await this.trial(answered, false)).entries()) {
      observed.push({
        fails,
        tags: answered[at].tags,
        tape: await inputs.editor?.read(answered[at].text),
      });
    }
    return observed;
  }

  /** Observes batch after batch, each twice the last, until there is enough or time is up. */
  private async gather(next: (count: number) => Promise<(Case | undefined)[]>, most: number): Promise<Observed[]> {
    const observed: Observed[] = [];
    const budget = new Budget(ENOUGH.seconds / 2);
    for (
      let tried = 0, count = 2;
      tried < most && !budget.isSpent && !this.stopped();
      count = Math.min(2 * count, 128)
    ) {
      observed.push(...(await this.observe(await next(count))));
      tried += count;
    }
    return observed;
  }

  private variations(tape: Tape): (count: number) => Promise<(Case | undefined)[]> {
    const random = streamOf(SEED);
    const vary = (): Edit => {
      const roll = random();
      if (roll < 0.3) return roll < 0.15 ? resized(random, tape, random() < 0.5) : withFieldShifted(random, tape);
      return withOtherValues(random, tape, 2 / tape.entries.length);
    };
    return async (count) => (await this.problem.inputs.editor?.write(Array.from({ length: count }, vary))) ?? [];
  }

  /** From fresh cases, and from variations of the counterexample where fresh cases seldom fail. */
  async shared(tape: Tape | undefined, tags: readonly string[]): Promise<Explanation['shared']> {
    let drawn = 0;
    const observed = await this.gather((count) => {
      drawn += count;
      return this.problem.inputs.draw(SEED, 'small', placesFrom(drawn - count, count));
    }, ENOUGH.cases);
    if (tape && observed.filter(({ fails }) => fails).length < ENOUGH.failures) {
      observed.push(...(await this.gather(this.variations(tape), ENOUGH.cases / 2)));
    }
    return contrast(observed, { tape, tags });
  }

  async neighbour(
    text: string,
    tape: Tape | undefined,
    passes: (text: string) => Promise<boolean>,
  ): Promise<Explanation['neighbour']> {
    if (!tape || text.length > LONGEST_NEIGHBOUR) return undefined;
    const { entries } = tape;
    const before = tokensOf(text);
    const budget = new Budget(ENOUGH.seconds);
    for (const distance of [1, 2, 5]) {
      for (let at = entries.length - 1; at >= 0 && !budget.isSpent && !this.stopped(); at--) {
        const { field, value, options } = entries[at];
        const values = options ? options.slice(0, distance === 1 ? 8 : 0) : [value - distance, value + distance];
        for (const other of (await this.problem.inputs.editor?.write(
          values.map((changed) => withValues(entries, [[at, changed]])),
        )) ?? []) {
          const after = tokensOf(other?.text ?? '');
          const changed = [...before.keys()].filter((place) => before[place] !== after[place]);
          if (!other || after.length !== before.length || changed.length !== 1) continue;
          const [was, is] = [before, after].map((tokens) => tokens[changed[0]].replace(ITEM_OF_LIST, '$1'));
          const oneLetter =
            !options || [...was].filter((letter, place) => letter !== is[place]).length === 1 || /^\d+$/.test(was);
          if (oneLetter && !(await this.trial([other], true))[0] && (await passes(other.text))) {
            return { input: other.text, change: `${tokenNameOf(field)} is ${is}, not ${was}` };
          }
        }
      }
    }
    return undefined;
  }
}

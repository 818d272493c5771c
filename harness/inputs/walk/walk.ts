// A few walkers, each of which changes a legal input and moves on to the result if that is legal too.

import { present } from '../../base/collections.js';
import type { Editor } from '../../format/inputs.js';
import { pick, type Stream, streamOf } from '../../format/random.js';
import { type Edit, rangesOf, type Tape } from '../../format/tape.js';
import type { Case } from '../../model/case.js';
import { GROWING_MOVES, MOVES, type Move } from './moves.js';

const WALKERS = 16;
const TRIES_EACH = 4;
/** A longer input only gets shorter or changes its values, so that a brute force can afford the walk's cases. */
const MOST_ENTRIES = 40;
/** A walk ends after so many rounds in a row that found nothing new. */
const MOST_IDLE_ROUNDS = 16;
/** Even a move that has never worked gets this weight, against 1 for a move that always does. */
const LEAST_WEIGHT = 0.04;

/** Legal inputs to start from, and how often each of the moves has led to another. */
export interface Pool {
  readonly tapes: readonly Tape[];
  readonly rates: readonly number[];
}

/** Reads an edited case, and notes its ranges on that very object, by which a guard knows that it has passed the case. */
export async function measured(editor: Editor, input: Case): Promise<Tape | undefined> {
  const tape = await editor.read(input.text);
  if (tape) Object.assign(input, { ranges: rangesOf(tape.entries) });
  return tape;
}

/** What it finds depends on its key and its pool alone. */
export class Walk {
  /** Distinct legal cases, in the order in which they were found. */
  readonly found: Case[] = [];
  /** Every input that a walker has stood on. */
  readonly visited: Tape[] = [];
  private readonly seen = new Set<string>();
  private readonly tallies = MOVES.map(() => ({ tried: 0, legal: 0 }));
  private walkers: Tape[];
  private rounds = 0;
  private idleRounds = 0;

  /** `editor` writes legal inputs only. */
  constructor(
    private readonly editor: Editor,
    private readonly pool: Pool,
    private readonly key: string,
  ) {
    const random = streamOf(key);
    this.walkers = Array.from({ length: WALKERS }, () => pick(random, pool.tapes));
  }

  get isOver(): boolean {
    return this.idleRounds >= MOST_IDLE_ROUNDS;
  }

  get rates(): number[] {
    return this.tallies.map(({ tried, legal }) => (legal + 0.5) / (tried + 1));
  }

  /** One round. If the editor throws, the walk is as it was. */
  async step(): Promise<void> {
    const random = streamOf(`${this.key}:${this.rounds}`);
    const tries = this.walkers.flatMap((tape, walker) =>
      present(Array.from({ length: TRIES_EACH }, () => this.propose(random, tape))).map((each) => ({
        ...each,
        walker,
      })),
    );
    const written = await this.editor.write(tries.map(({ edit }) => edit));
    const novel = new Map<string, { input: Case; move: number; walker: number }>();
    for (const [at, input] of written.entries())
      if (input && !this.seen.has(input.text) && !novel.has(input.text)) novel.set(input.text, { ...tries[at], input });
    const next = new Map<number, Tape>();
    for (const { input, walker } of novel.values()) {
      const tape = await measured(this.editor, input);
      if (tape) next.set(walker, tape);
    }
    // A walker that is stuck starts anew, sooner or later.
    const walkers = this.walkers.map(
      (tape, walker) => next.get(walker) ?? (random() < 0.3 ? pick(random, this.pool.tapes) : tape),
    );

    for (const { move } of tries) this.tallies[move].tried++;
    for (const [text, { input, move }] of novel) {
      this.seen.add(text);
      this.found.push(input);
      this.tallies[move].legal++;
    }
    this.visited.push(...next.values());
    this.walkers = walkers;
    this.idleRounds = novel.size > 0 ? 0 : this.idleRounds + 1;
    this.rounds++;
  }

  private propose(random: Stream, tape: Tape): { edit: Edit; move: number } | undefined {
    const isOpen = (move: Move): boolean => tape.entries.length < MOST_ENTRIES || !GROWING_MOVES.includes(move);
    const weights = MOVES.map((move, at) => (isOpen(move) ? LEAST_WEIGHT + Math.sqrt(this.pool.rates[at] ?? 1) : 0));
    let roll = random() * weights.reduce((sum, weight) => sum + weight);
    let move = 0;
    for (; move < MOVES.length - 1 && roll >= weights[move]; move++) roll -= weights[move];
    const edit = MOVES[move](random, tape, this.pool.tapes);
    return edit && { edit, move };
  }
}

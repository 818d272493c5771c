import { createHash } from 'node:crypto';
import type { Inputs } from '../format/inputs.js';
import type { Edit } from '../format/tape.js';
import { type Case, compareInputs } from '../model/case.js';
import type { Pass } from './passes.js';

/** Whether each case fails in the way that is being shrunk. With `untilFailure` it may stop after the first that does. */
export type Trial = (cases: readonly Case[], untilFailure: boolean) => Promise<boolean[]>;

const LARGEST_BATCH = 64;
const BATCH_ENTRIES = 20_000;
const MOST_REMEMBERED = 200_000;
const TRAIL_STEP = 0.8;

const keyOf = (text: string): string => (text.length < 100 ? text : createHash('sha1').update(text).digest('base64'));

/** The one wrapper round the trial: it remembers what passed, and keeps the smallest failure. */
export class ShrinkState {
  /** The best cases so far, the largest first, each clearly shorter than the one before. */
  readonly trail: Case[] = [];
  private readonly passed = new Set<string>();

  constructor(
    public best: Case,
    readonly inputs: Inputs,
    private readonly trial: Trial,
    readonly stopped: () => boolean,
  ) {}

  /** The failing ones among `cases`; with `untilFailure`, the first of them. */
  async failing(cases: Iterable<Case | undefined>, untilFailure: boolean): Promise<Case[]> {
    const untried = new Map<string, Case>();
    for (const input of cases) {
      const key = input && keyOf(input.text);
      if (input && key !== undefined && !this.passed.has(key) && !untried.has(key)) untried.set(key, input);
    }
    if (untried.size === 0 || this.stopped()) return [];
    if (this.passed.size > MOST_REMEMBERED) this.passed.clear();
    const [keys, inputs] = [[...untried.keys()], [...untried.values()]];
    const fails = await this.trial(inputs, untilFailure);
    const failures = inputs.filter((_, at) => fails[at]);
    for (const [at, failed] of fails.entries()) if (!failed) this.passed.add(keys[at]);
    for (const failure of failures) if (compareInputs(failure.text, this.best.text) < 0) this.best = failure;
    if (this.best.text.length < TRAIL_STEP * (this.trail.at(-1)?.text.length ?? Infinity)) this.trail.push(this.best);
    return failures;
  }

  /** Goes down from a failing case until no pass gets further. */
  async descend(start: Case, passes: readonly Pass[]): Promise<Case> {
    const { editor } = this.inputs;
    let current = start;
    let tape = this.stopped() ? undefined : await editor?.read(current.text);
    for (let before: Case | undefined; tape && before !== current; ) {
      before = current;
      for (const pass of passes) {
        for (let sites = this.stopped() ? [] : pass(tape), at = 0; at < sites.length && !this.stopped(); ) {
          const smaller = await this.firstSmaller(sites[at](), current, tape.entries.length);
          const smallerTape = smaller && (await editor?.read(smaller.text));
          if (!smaller || !smallerTape) {
            at++;
            continue;
          }
          [current, tape] = [smaller, smallerTape];
          const sitesBefore = sites.length;
          sites = pass(tape);
          at = Math.max(0, at - Math.max(0, sitesBefore - sites.length));
        }
      }
    }
    return this.inputs.simpler ? this.follow(current) : current;
  }

  /** Takes an `Arbitrary`'s own steps, whose order need not be ours. */
  private async follow(start: Case): Promise<Case> {
    for (const simpler of this.inputs.simpler?.(start) ?? []) {
      if (this.stopped()) break;
      if ((await this.failing((await this.inputs.legalAmong?.([simpler])) ?? [simpler], true)).length > 0)
        return this.follow(simpler);
    }
    return start;
  }

  private async firstSmaller(edits: Iterable<Edit>, current: Case, entries: number): Promise<Case | undefined> {
    const largest = Math.max(1, Math.min(LARGEST_BATCH, Math.floor(BATCH_ENTRIES / entries)));
    const iterator = edits[Symbol.iterator]();
    for (let size = Math.min(8, largest), done = false; !done && !this.stopped(); size = Math.min(2 * size, largest)) {
      const batch: Edit[] = [];
      while (batch.length < size && !done) {
        const next = iterator.next();
        if (next.done) done = true;
        else batch.push(next.value);
      }
      const written = (await this.inputs.editor?.write(batch)) ?? [];
      const [failure] = await this.failing(
        written.filter((edited) => edited && compareInputs(edited.text, current.text) < 0),
        true,
      );
      if (failure) return failure;
    }
    return undefined;
  }
}

// A trace is the list of a validator's reading calls on one input. recorder/recorder.h prints it.

import { groupBy, present } from '../../base/collections.js';
import { callsOf, outputsOf } from '../../exec/quickest.js';
import type { Runner } from '../../exec/runner.js';
import { placesFrom } from '../../format/schedule.js';

export type Asked =
  | { readonly kind: 'integer'; readonly min: bigint; readonly max: bigint }
  | { readonly kind: 'decimal'; readonly min: number; readonly max: number; readonly places: number }
  /** `pattern` is as testlib writes them, or empty. */
  | { readonly kind: 'word'; readonly pattern: string };

/** A comparison that the validator requires to hold, with the values of its sides. */
export interface Comparison {
  /** Tells it from the validator's other comparisons. */
  readonly id: string;
  readonly comparator: string;
  readonly sides: (bigint | undefined)[];
}

export interface Call {
  /** The name that the validator gives the value, and the line that reads it: `n@12`. */
  readonly site: string;
  readonly asked: Asked;
  token: string;
  /** What stands between the previous token and this one. */
  readonly before: string;
  /** The comparisons between this call and the next. */
  readonly comparisons: Comparison[];
  /** What the layout makes of the call: its field, and its place in the nearest list, from 1. */
  readonly role: { field?: string; place?: number };
}

export interface Trace {
  readonly calls: readonly Call[];
  readonly text: string;
  /** Whether the draw ended before the validator did. */
  readonly isCut: boolean;
}

/** A validator that goes on past a failed condition may hang, so it gets little time. */
const SECONDS = { draw: 0.1, read: 2 };
const BATCH = 12;
const MOST_KNOWN_WORDS = 40;

function askedOf(kind: string, parts: readonly string[]): Asked {
  if (kind === 'N') return { kind: 'integer', min: BigInt(parts[1]), max: BigInt(parts[2]) };
  if (kind === 'F') return { kind: 'decimal', min: +parts[1], max: +parts[2], places: +parts[3] };
  return { kind: 'word', pattern: parts[0] };
}

export function traceOf(output: string): Trace {
  const calls: Call[] = [];
  let [before, isLetter, isCut] = ['', false, false];
  for (const line of output.split('\n')) {
    const [kind, site, ...parts] = line.split('\t');
    const last = calls.at(-1);
    if (kind === 'cut') isCut = true;
    else if (kind === 'letter') isLetter = true;
    else if (kind === 'S') before += String.fromCharCode(+site);
    else if (kind === 'C' && last) {
      const [id, comparator, side] = site.split(' ');
      const latest = last.comparisons.at(-1);
      if (latest?.id !== id || latest.sides[+side] !== undefined) last.comparisons.push({ id, comparator, sides: [] });
      last.comparisons[last.comparisons.length - 1].sides[+side] = BigInt(parts[0]);
    } else if (kind === 'N' || kind === 'F' || kind === 'T') {
      const token = kind === 'T' ? parts.slice(1).join('\t') : parts[0];
      // Letters that are read one by one make a word.
      if (isLetter && before === '' && last?.site === site) last.token += token;
      else calls.push({ site, asked: askedOf(kind, parts), token, before, comparisons: [], role: {} });
      [before, isLetter] = ['', false];
    }
  }
  return { calls, text: calls.map((call) => call.before + call.token).join('') + before, isCut };
}

export interface Draws {
  readonly count: number;
  readonly mostValues: number;
  /** Whether values go up to their bounds. Most such draws are cut. */
  readonly isWide: boolean;
}

/** Runs a validator that is built on the recorder. */
export class Tracer {
  private knownWords = '';
  private drawn = 0;

  constructor(
    private readonly runner: Runner,
    private readonly stopped: () => boolean,
  ) {}

  private async run(inputs: readonly string[], seconds: number): Promise<Trace[]> {
    const outputs: (string | undefined)[] = [];
    for (let at = 0; at < inputs.length && !this.stopped(); at += BATCH) {
      const calls = callsOf(inputs.slice(at, at + BATCH));
      outputs.push(...(await outputsOf(this.runner, calls, { seconds, freshSeconds: 1 }, this.stopped)));
    }
    return present(outputs)
      .filter((output) => output !== '!')
      .map(traceOf);
  }

  /** Later draws take some of their words from these texts. */
  async read(texts: readonly string[]): Promise<Trace[]> {
    const traces = await this.run(
      texts.map((text) => `T\n${text}`),
      SECONDS.read,
    );
    const words = traces.flatMap(({ calls }) => calls.filter(({ asked }) => asked.kind === 'word'));
    for (const [site, calls] of groupBy(words, ({ site }) => site)) {
      const tokens = [...new Set(calls.map(({ token }) => token))].sort((a, b) => a.length - b.length);
      const kept = tokens.slice(0, MOST_KNOWN_WORDS);
      this.knownWords += `${site}\n${kept.length}\n${kept.join('\n')}\n`;
    }
    return traces;
  }

  /** The validator draws each value within the bounds that it asks for, and passes over its conditions. */
  draw({ count, mostValues, isWide }: Draws): Promise<Trace[]> {
    const seeds = placesFrom(this.drawn + 1, count);
    this.drawn += count;
    return this.run(
      seeds.map((seed) => `D${mostValues} ${seed} ${Number(isWide)}\n${this.knownWords}`),
      SECONDS.draw,
    );
  }
}

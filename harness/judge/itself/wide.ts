// A program against its copy with wider integers and longer arrays. A copy may be wrong, so a difference counts only
// with a sign of its cause, and only if the copy has stood a trial.

import { present } from '../../base/collections.js';
import type { Habits } from '../../build/copies/habits.js';
import { classify } from '../../exec/classify.js';
import { runSome } from '../../exec/quickest.js';
import type { Runner } from '../../exec/runner.js';
import { placesFrom } from '../../format/schedule.js';
import { type Assumption, compareInputs, tokensOf } from '../../model/case.js';
import {
  differing,
  type Printed,
  quickOutputs,
  type SelfCheck,
  SLOWDOWN,
  type Subject,
  steadyOutput,
} from './check.js';

const TRIAL = { small: 32, medium: 6, explained: 3 };
const OVERFLOW = /runtime error: (signed integer overflow|negation of|(?:left )?shift|.*outside the range)/;
const BAD_INDEX = /runtime error: index |AddressSanitizer: \w+-buffer-(?:over|under)flow/;

interface Cause {
  readonly what: string;
  readonly line?: number;
  readonly assumes?: Assumption;
}

/** A statement may ask for the cut. */
const UNCUT = { claim: 'the answer may pass 32 bits' };

const integersIn = (text: string): bigint[] => (text.match(/(?<![\w.])-?\d{1,40}(?![\w.])/g) ?? []).map(BigInt);
const isWide = (value: bigint): boolean => BigInt.asIntN(32, value) !== value;

/** The sanitizers say nothing when a wide number is assigned to a narrow one, or is read into one. */
function isTruncated({ text, output }: Printed, wide: string): boolean {
  const [got, wanted] = [integersIn(output), integersIn(wide)];
  const at = wanted.findIndex((value, place) => value !== got[place]);
  if (at < 0 || got[at] === undefined) return false;
  const readsWide = (text.match(/(?<!\S)-?\d{10,18}(?![\w.])/g) ?? []).some((token) => isWide(BigInt(token)));
  return isWide(wanted[at]) && (BigInt.asIntN(32, wanted[at]) === got[at] || (readsWide && !isWide(got[at])));
}

export function wideCheck(
  subject: Subject,
  { wrappingLines, infinities }: Habits,
  wide: () => Runner,
  reporting: (() => Runner) | undefined,
): SelfCheck {
  const { plain, inputs, samples, isRandom, agree, once } = subject;
  const seconds = SLOWDOWN * plain.program.allowance.seconds;

  const causeOf = async (run: Printed, answer: string): Promise<Cause | undefined> => {
    const runner = reporting?.();
    const said = runner && classify(await runner.fresh({ input: run.text, cpuSeconds: seconds }), runner.program);
    const [overflow, badIndex] = [OVERFLOW, BAD_INDEX].map((pattern) => pattern.exec(said?.stderr ?? ''));
    // A report from inside a library's header has no line of the program.
    const line = Number(/[mM]ain\.\w+:(\d+):\d+: runtime error/.exec(said?.stderr ?? '')?.[1]) || said?.line;
    if (overflow || badIndex) return { what: overflow ? 'an integer overflows' : 'an index is out of bounds', line };
    return isTruncated(run, answer) ? { what: 'a number is cut to 32 bits', assumes: UNCUT } : undefined;
  };

  /** What overflows on purpose, such as a hash, overflows in the copy too, or is needed for the samples. */
  const standsTrial = async (): Promise<boolean> => {
    const drawn = async (lane: 'small' | 'medium'): Promise<string[]> =>
      present(await inputs.draw('copy', lane, placesFrom(0, TRIAL[lane]))).map(({ text }) => text);
    const texts = [
      ...samples.map(({ input }) => input),
      ...(await drawn('small')).sort(compareInputs),
      ...(await drawn('medium')),
    ];
    let explained = 0;
    for (const [at, text] of texts.entries()) {
      const [output] = await quickOutputs(plain, [text]);
      if (output === undefined) continue;
      const [copy] = await runSome(wide(), [{ input: text }], { seconds });
      if (copy.kind === 'fault') return false;
      if (copy.kind !== 'output' || (await agree(text, copy.stdout, output))) continue;
      const given = samples[at]?.output;
      if (given !== undefined && !(await agree(text, given, copy.stdout))) return false;
      if (explained++ < TRIAL.explained && !(await causeOf({ text, output }, copy.stdout))) return false;
    }
    return true;
  };

  return {
    name: 'wide',
    suspects: (runs) => differing(wide(), runs, subject),
    async verify(run) {
      const expected = await steadyOutput(wide(), run.text, 2);
      if (typeof expected === 'object' || !(await once('wide', standsTrial))) return 'unsound';
      if (expected === undefined || (await agree(run.text, expected, run.output))) return undefined;
      const own = new Set(tokensOf(run.output));
      const news = tokensOf(expected).flatMap((token) => (own.has(token) ? [] : integersIn(token)));
      if (news.some((value) => infinities.includes(String(value).replace('-', '')))) return undefined;
      const hasWideAnswer = news.some(isWide);
      const cause = isRandom && !hasWideAnswer ? undefined : await causeOf(run, expected);
      if (!cause) return undefined;
      const { what, line, assumes } = cause;
      if (line && wrappingLines.includes(line)) return 'unsound';
      return { detail: `${what}${line ? ` at line ${line}` : ''}`, line, itself: { check: 'wide', expected, assumes } };
    },
  };
}

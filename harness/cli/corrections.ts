// The commands that say "no" to what a check has guessed or assumed.

import { oneLine } from '../base/text.js';
import { shellQuote } from '../build/tools.js';
import type { RunResult } from '../engine/run.js';
import { MOST_ASKED } from '../explain/wording.js';
import type { Origin } from '../model/problem.js';
import { isReference } from '../model/result.js';
import type { Invocation } from './invocation.js';

const isFlag = (flags: RegExp, word: string, before = ''): boolean =>
  flags.test(word.split('=')[0]) || flags.test(before);

/** The command that was typed, without some flags and with some more words. */
function retyped(invocation: Invocation, more: readonly string[], without?: RegExp): string {
  const typed = invocation.words.slice(1).filter((word, at, all) => !without || !isFlag(without, word, all[at - 1]));
  return oneLine(invocation.command('check', [...typed, ...more].map(shellQuote).join(' ')));
}

export function corrections(invocation: Invocation, origin: Origin, { results, findings }: RunResult): string[] {
  if (origin.kind !== 'classic' || origin.format === undefined) return [];
  const id = results.find((each) => !isReference(each))?.counterexample?.id;
  const assumes = findings.find(({ record }) => record.id === id)?.record.assumes ?? [];
  const denials = assumes
    .slice(0, MOST_ASKED)
    .flatMap(({ claim, rule }) => (rule ? [{ claim, rule }] : []))
    .map(
      ({ claim, rule }) =>
        `  If not${assumes.length > 1 ? ` “${oneLine(claim)}”` : ''}: ${retyped(invocation, ['--require', rule])}`,
    );
  const whole = retyped(invocation, ['--format', origin.format], /^--(format|require)$/);
  return [...denials, ...(origin.isGuessed ? [`  The format is guessed. To correct it: ${whole}`] : [])];
}

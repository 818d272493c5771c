// The commands that say "no" to what a check has guessed or assumed.

import path from 'node:path';
import { oneLine } from '../base/text.js';
import { notationQuote, shellQuote } from '../build/tools.js';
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
  const words = [...typed, ...more].map((word, at, all) =>
    isFlag(/^--(format|require)$/, word, all[at - 1]) ? notationQuote(word) : shellQuote(word),
  );
  return oneLine(invocation.command('check', words.join(' ')));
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
  if (!origin.isGuessed) return denials;
  const { file, reading } = origin.statement ?? {};
  // With --format, a statement gives its samples and limits only if it is named.
  const named = file === undefined ? [] : ['--statement', path.relative(invocation.here, file)];
  const whole = retyped(invocation, [...named, '--format', origin.format], /^--(format|require|statement)$/);
  const doubt = !reading
    ? 'The format is guessed'
    : reading.guessed.length > 0
      ? 'The format is partly guessed'
      : 'The format may lack a rule of the statement';
  return [...denials, `  ${doubt}. To correct it: ${whole}`];
}

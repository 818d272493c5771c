import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readData } from '../build/source.js';
import { notationFor } from '../check/notation.js';
import { functionLines, openLines, statedLines } from '../check/source-lines.js';
import { unreadOf } from '../model/problem.js';
import { readCandidate } from '../problem/candidate.js';
import type { CheckOptions } from './check.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import { classicFlagsOf } from './problem-flags.js';

export async function format(
  invocation: Invocation,
  given: string | undefined,
  options: CheckOptions,
): Promise<CommandResult> {
  const { reports, progress } = invocation;
  const file = given === undefined ? undefined : invocation.resolve(given);
  const candidate = file === undefined ? undefined : readCandidate(file, invocation.languageOf(file, options));
  const flags = classicFlagsOf(invocation, options);
  if (flags.generator) throw new UserError('the cases of --gen come from that program, so they have no format');
  const input =
    options.input === undefined
      ? undefined
      : { file: options.input, text: readData(invocation.resolve(options.input), LIMITS.inputBytes) };
  const origin = await invocation.withSessionOnDemand((session) =>
    notationFor({ session, reports, candidate, flags, input, notice: progress.notice }, invocation.here),
  );
  for (const line of [...functionLines(origin), ...statedLines(origin), ...openLines(origin)]) invocation.aside(line);
  return {
    status: EXIT.ok,
    json: {
      format: origin.format,
      signature: origin.signature,
      unread: unreadOf(origin),
      guessed: origin.statement?.reading?.guessed,
      judging: origin.statement?.judging,
    },
    lines: [origin.format],
  };
}

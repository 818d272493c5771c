// The flags of `check --ask`.

import { withModelJudges } from '../ask/ask.js';
import { ASK_SECONDS } from '../ask/command.js';
import { UserError } from '../base/errors.js';
import { readCandidate } from '../problem/candidate.js';
import type { ClassicFlags } from '../problem/classic-origin.js';
import type { Invocation } from './invocation.js';
import type { SearchOptions } from './options.js';

export interface AskOptions {
  ask?: string;
  askTime?: number;
}

/** Undefined if the user has interrupted the asking. */
export function askedFlags(
  invocation: Invocation,
  file: string,
  flags: ClassicFlags | undefined,
  options: AskOptions & SearchOptions & { watch?: boolean; language?: string; command?: string },
): Promise<ClassicFlags | undefined> {
  const { ask = '', askTime = ASK_SECONDS, sandbox, watch } = options;
  if (!flags) throw new UserError('--ask is for one file and its statement. A named problem has its own judges.');
  if (watch) throw new UserError('--ask would run at each save. Check once with --ask, and then with --watch alone.');
  const { reports, here, interrupt, progress } = invocation;
  const candidate = readCandidate(file, invocation.languageOf(file, options));
  return invocation.withSessionOnDemand((session) =>
    withModelJudges({
      command: { line: ask, folder: here, seconds: askTime, interrupt },
      session,
      reports,
      candidate,
      flags,
      sandbox,
      say: (line) => invocation.say(line),
      notice: progress.notice,
    }),
  );
}

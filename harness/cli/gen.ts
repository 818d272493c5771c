import { UserError } from '../base/errors.js';
import { counted, oneLine } from '../base/text.js';
import { shellQuote } from '../build/tools.js';
import { aborted } from '../engine/run.js';
import type { Session } from '../engine/session.js';
import { POLICIES } from '../model/policy.js';
import type { Origin } from '../model/problem.js';
import type { RunRequest } from '../model/run.js';
import { type CaseTally, writeCases } from '../report/cases.js';
import { writeInputs } from '../report/inputs.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import { type CommonOptions, randomSeed } from './options.js';
import { originOf, rulesOf } from './problem-flags.js';

export interface GenOptions extends CommonOptions {
  cases: number;
  out: string;
  shard?: RunRequest['shard'];
  format?: string;
  validator?: string;
}

async function genInputs(invocation: Invocation, format: string, options: GenOptions): Promise<CommandResult> {
  const { seed = randomSeed(), cases } = options;
  const { interrupt, include } = invocation;
  const origin: Origin = { kind: 'classic', format, include, ...rulesOf(invocation, options) };
  const out = invocation.resolve(options.out);
  const tally: CaseTally = { written: 0, unjudged: 0, disputed: false };
  await invocation.withSession(
    (session) =>
      Promise.race([writeInputs(session, { origin, seed, cases, out, interrupt }, tally), aborted(interrupt)]),
    POLICIES.gen,
  );
  const isShort = tally.written < cases && !interrupt.aborted;
  return {
    status: interrupt.aborted ? EXIT.interrupted : isShort ? EXIT.unusable : EXIT.ok,
    json: { format, seed, cases: tally.written, out },
    lines: [`Seed ${oneLine(seed)}`, `Wrote ${counted(tally.written, 'input')} to ${invocation.terminal.path(out)}.`],
    error: isShort ? 'no more inputs were found that the validator accepts' : undefined,
  };
}

export async function gen(
  invocation: Invocation,
  problem: string | undefined,
  options: GenOptions,
): Promise<CommandResult> {
  if (problem === undefined && options.format !== undefined) return genInputs(invocation, options.format, options);
  if (problem === undefined || options.format !== undefined)
    throw new UserError(`give either a problem, or a format as in --format ${shellQuote('n:1..100; a[n]:0..9')}`);
  const { seed = randomSeed(), cases, shard = [1, 1] } = options;
  const { interrupt } = invocation;
  const origin = { ...originOf(invocation, problem), ...rulesOf(invocation, options) };
  const out = invocation.resolve(options.out);
  const tally: CaseTally = { written: 0, unjudged: 0, disputed: false };
  const saved = invocation.reports.readFor(origin).findings;
  const writeAll = (session: Session): Promise<void> =>
    writeCases(session, { origin, saved, seed, cases, shard, out, interrupt }, tally);
  await invocation.withSession((session) => Promise.race([writeAll(session), aborted(interrupt)]), POLICIES.gen);
  const { disputed } = tally;
  const leftOut = tally.unjudged > 0 ? ` ${counted(tally.unjudged, 'case')} could not be made or answered.` : '';
  return {
    status: interrupt.aborted ? EXIT.interrupted : disputed ? EXIT.failed : EXIT.ok,
    json: { problem, seed, cases: tally.written, out, disputed },
    lines: [
      `Seed ${oneLine(seed)}`,
      `Wrote ${counted(tally.written, 'case')} to ${invocation.terminal.path(out)}.${leftOut}`,
      ...(disputed
        ? [
            `The oracle and the reference differ, so trust no answer yet. To see where: ${invocation.command('fuzz', problem)}`,
          ]
        : []),
    ],
  };
}

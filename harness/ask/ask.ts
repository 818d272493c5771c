// `--ask`: gives a check the judges that a model has written, and asks for those that are not saved yet.

import path from 'node:path';
import { withoutUndefined } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFile, isWithin } from '../base/files.js';
import { oneLine } from '../base/text.js';
import type { SandboxChoice } from '../build/host.js';
import { languageOf, toolchainOf } from '../build/languages/index.js';
import { recall } from '../findings/remembered.js';
import { type ClassicFlags, classicOrigin, oraclesOf } from '../problem/classic-origin.js';
import { statedJudgingOf } from '../problem/stated-judging.js';
import { requireSandbox } from '../submissions/sandbox.js';
import type { Command } from './command.js';
import { askAboutDispute, disputedInput } from './compare.js';
import { Exam } from './exam.js';
import { askFor, type Interview, TRIES } from './interview.js';
import { BRUTE_FORCES, type Role } from './requests.js';
import { Shelf } from './shelf.js';
import { type FileToAskAbout, statementFor, subjectOf } from './subject.js';

export interface Asking extends FileToAskAbout {
  readonly command: Command;
  readonly sandbox: SandboxChoice;
  say(line: string): void;
}

/** Each judge is saved as it passes, and every request is seen to its end, so a failure wastes no other reply. */
async function askForAll(interview: Interview, shelf: Shelf, roles: readonly Role[]): Promise<void> {
  let lacksValidator = false;
  const obtain = async (role: Role, ready?: Promise<unknown>): Promise<void> => {
    const replied = await askFor(interview, role, ready);
    if (replied.failure === undefined) return shelf.save(role, replied.program);
    const said = `the model gave no usable ${role}.py in ${TRIES} tries. ${replied.failure}`;
    if (role !== 'validator') throw new UserError(said);
    // A validator only filters the statement's reading, so a check is sound without one.
    lacksValidator = true;
    interview.notice(`the check has no validator, since ${said}`);
  };
  // Only the checker can say whether a brute force's answer is right.
  const checker = roles.includes('checker') ? obtain('checker') : undefined;
  const others = roles
    .filter((role) => role !== 'checker')
    .map((role) => obtain(role, role === 'validator' ? undefined : checker));
  for (const ending of await Promise.allSettled([checker, ...others]))
    if (ending.status === 'rejected') throw ending.reason;
  // A command that gave nothing usable at all is asked for a validator again.
  if (lacksValidator) shelf.note({ lacksValidator });
}

async function settle(asking: Asking): Promise<ClassicFlags> {
  const { command, candidate, flags, notice } = asking;
  if (!command.line.trim()) throw new UserError('--ask needs a command that reads a request and prints a reply');
  const opened = await statementFor(asking);
  const shelf = new Shelf(asking.reports, opened.stated);
  // A model may share the user's mistake, so an oracle that the user gave earlier keeps its say.
  const earlier = recall(asking.reports, candidate.file)?.origin;
  const users =
    flags.oracles ??
    (earlier ? oraclesOf(earlier) : []).filter((file) => isFile(file) && !isWithin(path.dirname(shelf.folder), file));
  const oracles = [...BRUTE_FORCES.map((role) => shelf.fileOf(role)), ...users];
  const own = { ...flags, oracles, statement: opened.given };
  const { subject, origin } = subjectOf(asking, classicOrigin(candidate.file, own), opened);

  const needsChecker = statedJudgingOf(origin).manyAnswers !== undefined;
  const checker = needsChecker ? shelf.fileOf('checker') : flags.rules.checker;
  // With generators, a validator would vouch for stretched inputs, and a model's cannot.
  const takesValidator = !flags.rules.validator && !flags.generator;
  const missing = [
    ...BRUTE_FORCES,
    ...(takesValidator && !shelf.record.lacksValidator ? (['validator'] as const) : []),
    ...(needsChecker ? (['checker'] as const) : []),
  ].filter((role) => !shelf.has(role));
  const judged = (): ClassicFlags => {
    const validator = takesValidator && shelf.has('validator') ? shelf.fileOf('validator') : flags.rules.validator;
    return { ...own, rules: { ...flags.rules, ...withoutUndefined({ validator, checker }), author: 'model' } };
  };
  if (missing.length === 0 && shelf.record.isCompared) return judged();

  await requireSandbox('What a model writes', asking.sandbox);
  if (!(await toolchainOf(languageOf('', 'python'))))
    throw new UserError('--ask has the judges written in Python 3, which is not installed');
  const { preparation } = await asking.session();
  const interview = { command, subject, notice, exam: new Exam(preparation, { ...origin, checker }, subject.samples) };
  if (missing.length > 0) {
    asking.say(`Asking for ${missing.map((role) => `${role}.py`).join(', ')}, from ${oneLine(opened.stated.name)}`);
    if (shelf.record.isCompared) shelf.note({ isCompared: false });
    await askForAll(interview, shelf, missing);
  }
  // The user's own oracles are left out, since the model is to hear nothing of them.
  const pair = { ...judged(), oracles: oracles.slice(0, BRUTE_FORCES.length) };
  const input = await disputedInput({ ...asking, flags: pair }, classicOrigin(candidate.file, pair));
  if (input !== undefined) await askAboutDispute(interview, shelf, input);
  if (!command.interrupt.aborted) shelf.note({ isCompared: true });
  return judged();
}

/** The flags, as if the user had named the model's judges too. Undefined if the user has interrupted the asking. */
export async function withModelJudges(asking: Asking): Promise<ClassicFlags | undefined> {
  const { interrupt } = asking.command;
  const flags = await settle(asking).catch((error) => (interrupt.aborted ? undefined : Promise.reject(error)));
  return interrupt.aborted ? undefined : flags;
}

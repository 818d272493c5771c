// Finds what a model is to be told of a file's problem, and refuses a problem that its judges could not be tried on.

import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { decodeText } from '../build/source.js';
import { withFunction, withSettledTypes, withStatedFunction } from '../check/function.js';
import { doubtedSamples } from '../check/guess.js';
import { isRewritten } from '../check/memory.js';
import type { Settling } from '../check/settling.js';
import { type OpenStatement, openStatement, statementIn, statementsBeside } from '../check/statement-file.js';
import { recall } from '../findings/remembered.js';
import { type ClassicOrigin, signatureOf } from '../model/problem.js';
import type { Candidate } from '../problem/candidate.js';
import type { StatementFile } from '../problem/classic-origin.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { type Subject, textOf } from './requests.js';

export interface FileToAskAbout extends Settling {
  readonly candidate: Candidate;
}

/** The one that is named, or else the one that was remembered for this program, or else one beside it. */
export async function statementFor(check: FileToAskAbout): Promise<OpenStatement & { given: StatementFile }> {
  const { flags, reports, candidate } = check;
  const opened = async (given: StatementFile) => ({ ...(await openStatement(given, reports)), given });
  if (flags.statement) return opened(flags.statement);
  const { origin, source } = recall(reports, candidate.file) ?? {};
  const isSameProgram = source !== undefined && !isRewritten(source, decodeText(candidate.bytes).text);
  const beside = statementsBeside({ kind: 'classic', samplesOf: candidate.file, include: [] });
  const causes: string[] = [];
  for (const file of present([isSameProgram ? origin?.statement?.file : undefined, ...beside])) {
    try {
      return await opened(statementIn(file));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      causes.push(error.message);
    }
  }
  const advice = `--ask needs the problem's statement. Give it with --statement, or put it beside ${candidate.name} as README.md.`;
  throw new UserError([advice, ...causes].join('\n'));
}

/** The origin gains the statement, and the signature if the file is a function. */
export function subjectOf(
  check: FileToAskAbout,
  given: ClassicOrigin,
  { statement, stated }: OpenStatement,
): { subject: Subject; origin: ClassicOrigin } {
  if (stated.judging.isInteractive)
    throw new UserError(`${stated.name} says that the problem is interactive, and --ask gets no interactor written`);
  const called = withStatedFunction({ ...withFunction(given, check), statement: stated }, statement);
  if (typeof called === 'string') throw new UserError(`${stated.name} does not fit, since ${called}`);
  const origin = withSettledTypes(called);
  const doubted = doubtedSamples(check.reports, origin).map(({ name }) => name);
  const samples = samplesOfOrigin(origin).samples.filter(({ name }) => !doubted.includes(name));
  if (samples.every(({ output }) => output === undefined))
    throw new UserError(
      `--ask needs a sample with its answer, to try the model's programs on, and ${stated.name} gives none. Put one into test/ beside ${check.candidate.name}, as 1.in and 1.out.`,
    );
  const text = textOf(statement, decodeText(check.candidate.bytes).text);
  return { origin, subject: { text, samples, signature: signatureOf(origin) } };
}

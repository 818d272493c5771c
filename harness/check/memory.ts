// What was remembered for a file is used only while the file still solves that problem.

import path from 'node:path';
import { diffArrays } from 'diff';
import { IllegalInput, UserError } from '../base/errors.js';
import { CompileError } from '../build/language.js';
import { decodeText } from '../build/source.js';
import { shellQuote } from '../build/tools.js';
import type { Session } from '../engine/session.js';
import { RunnerFailure } from '../exec/program.js';
import { type Remembered, remember } from '../findings/remembered.js';
import type { Reports } from '../findings/store.js';
import { type ClassicOrigin, isAlone, signatureOf } from '../model/problem.js';
import type { Candidate } from '../problem/candidate.js';
import { oraclesOf } from '../problem/classic-origin.js';
import { requireSamplesMatch } from '../problem/readers/classic.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { withSettledTypes } from './function.js';
import type { Settling } from './settling.js';
import { ORACLE_AGREES, PROGRAM_AGREES, TELLING_CASES } from './tasks.js';

/** An edit changes at most this many words and signs, and at most this share of a short program's. */
const EDIT = { tokens: 24, share: 0.25 };
/** The share of some answers that an oracle, or a program, of the same problem is expected to give. */
const SAME_PROBLEM = { oracle: 0.75, program: 0.6 };

const sourceOf = ({ bytes }: Candidate): string => decodeText(bytes).text;

export function isRewritten(before: string, after: string): boolean {
  const [was, is] = [before, after].map((text) => text.match(/\w+|\S/g) ?? []);
  const maxEditLength = Math.min(EDIT.tokens, Math.floor(EDIT.share * is.length));
  return diffArrays(was, is, { maxEditLength }) === undefined;
}

/** Why the format is not of the problem that the samples are of. */
export function objectionToSamples(origin: ClassicOrigin): string | undefined {
  try {
    if (origin.format !== undefined)
      requireSamplesMatch(origin.format, samplesOfOrigin(origin).samples, signatureOf(withSettledTypes(origin)));
    return undefined;
  } catch (error) {
    // A format may also fail to fit a function's parameters.
    if (!(error instanceof (origin.signature ? UserError : IllegalInput))) throw error;
    return error.message.replace(/\. Correct .*/, '');
  }
}

/** Why the remembered format or generator is not of the problem that `origin`'s oracle and samples are of. */
export async function objectionToCases(
  { session: start, candidate }: Settling,
  origin: ClassicOrigin,
  { source, answers }: Remembered,
): Promise<string | undefined> {
  const misfit = objectionToSamples(origin);
  if (misfit || !candidate || source === sourceOf(candidate)) return misfit;
  const isUntied = isAlone(origin) && samplesOfOrigin(origin).samples.length === 0;
  if (isUntied && isRewritten(source ?? '', sourceOf(candidate)))
    return `${candidate.name} has been rewritten, and nothing shows that it solves the same problem`;
  if (answers.length === 0) return undefined;
  const session = await start();
  const { result } = await session.idlest.run(
    ORACLE_AGREES,
    await (await session.open(withSettledTypes(origin))).plan,
    answers,
  );
  return result >= SAME_PROBLEM.oracle * answers.length
    ? undefined
    : `${candidate.name} has changed, and the oracle now gives other answers`;
}

/** Throws `UserError` for a rewritten file that has little in common with the remembered oracle. */
export async function requireSameProblem(
  session: Session,
  origin: ClassicOrigin,
  candidate: Candidate,
  { source }: Remembered,
): Promise<void> {
  if (origin.interactor || source === undefined || !isRewritten(source, sourceOf(candidate))) return;
  const open = await session.open(origin);
  const [plan, built] = await Promise.all([
    open.plan,
    open.build(candidate).catch((error) => (error instanceof CompileError ? undefined : Promise.reject(error))),
  ]);
  if (!built) return;
  const shareGiven = async (answers: Remembered['answers']): Promise<number> => {
    const given = { candidate: { programs: { plain: built.plain.program } }, answers };
    return (await session.idlest.run(PROGRAM_AGREES, plan, given)).result / answers.length;
  };
  const samples = plan.samples.flatMap(({ input, output }) =>
    output === undefined ? [] : [{ input, expected: output }],
  );
  if (samples.length > 0 && (await shareGiven(samples)) === 1) return;
  const { result: drawn } = await session.idlest.run(TELLING_CASES, plan, null);
  if (drawn.length === 0 || (await shareGiven(drawn)) >= SAME_PROBLEM.program) return;
  const oracles = oraclesOf(origin).map((file) => path.relative(path.dirname(candidate.file), file));
  const again =
    origin.author === 'model'
      ? '--ask and --statement'
      : oracles.map((each) => `--oracle ${shellQuote(each)}`).join(' ');
  throw new UserError(
    `${candidate.name} has been rewritten, and gives few of the answers of ${oracles.join(' and ')}, which it was last checked against. If it solves another problem now, give that problem's --oracle and --format. If not, say so with ${again}.`,
  );
}

export async function rememberCheck(
  session: Session,
  reports: Reports,
  origin: ClassicOrigin,
  candidate: Candidate,
): Promise<void> {
  const answers = await session.idlest.run(TELLING_CASES, await (await session.open(origin)).plan, null).then(
    ({ result }) => result,
    (error) => (error instanceof UserError || error instanceof RunnerFailure ? [] : Promise.reject(error)),
  );
  remember(reports, candidate.file, { origin, source: sourceOf(candidate), answers });
}

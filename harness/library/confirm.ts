// Taking the wrong problem would accuse a right program, so each match is put to the samples before it is taken.

import { UserError } from '../base/errors.js';
import { CompileError } from '../build/language.js';
import { TELLING_CASES } from '../check/tasks.js';
import type { OpenProblem, Session } from '../engine/session.js';
import type { Remembered } from '../findings/remembered.js';
import type { FolderOrigin } from '../model/problem.js';
import type { Candidate } from '../problem/candidate.js';
import { areTiny, type Match } from './match.js';
import { ANSWERS_GIVEN, OBJECTION_TO_SAMPLES } from './tasks.js';

/** Enough for the generators to give the same cases on a busy machine as on an idle one. */
const DRAWING_SECONDS = 3;
/** What a program of another problem may print by chance. */
const COMMON_ANSWER = /^(-?\d{0,2}|.|yes|no|true|false|(im)?possible)$/i;

/** Whether a program that gave these answers, of so many that were asked, is an attempt at the problem. */
export const isConvincing = (given: readonly string[], asked: number): boolean =>
  given.some((answer) => !COMMON_ANSWER.test(answer)) || (new Set(given).size > 1 && 2 * given.length >= asked);

/** The program is tried on the library's own samples, and then on generated cases, since many folders keep no sample. */
async function isAttemptAt(session: Session, open: OpenProblem, origin: FolderOrigin, candidate: Candidate) {
  const [plan, built] = await Promise.all([open.firstPlan, open.build(candidate)]);
  if (plan.interactor) return false;
  const passes = async (answers: Remembered['answers']): Promise<boolean> => {
    const order = { candidate: { programs: { plain: built.plain.program } }, answers };
    return isConvincing((await session.idlest.run(ANSWERS_GIVEN, plan, order)).result, answers.length);
  };
  const samples = plan.samples.flatMap(({ input, output }) =>
    output === undefined || origin.ownSamples?.some((own) => own.input === input) ? [] : [{ input, expected: output }],
  );
  return (await passes(samples)) || passes((await session.idlest.run(TELLING_CASES, plan, DRAWING_SECONDS)).result);
}

/** Returns what bears the match out, if anything beside its sign does. Throws `UserError` to say why it is not taken. */
export async function confirm(
  session: Session,
  { sign, isSure }: Match,
  origin: FolderOrigin,
  candidate: Candidate,
): Promise<string | undefined> {
  const open = await session.open(origin);
  const plan = await open.firstPlan;
  // The samples of an interactive problem are dialogues, and no inputs.
  const samples = plan.interactor ? [] : (origin.ownSamples ?? []);
  const { result: objection } = await session.idlest.run(OBJECTION_TO_SAMPLES, plan, samples);
  if (objection) throw new UserError(objection);
  const answered = samples.filter(({ output }) => output !== undefined);
  const fitsSamples = answered.length > 0 ? 'its solution gives the answers of your samples' : undefined;
  const isTelling =
    sign === 'number' &&
    isConvincing(
      answered.map(({ output = '' }) => output.trim()),
      0,
    );
  if (isSure || isTelling || (fitsSamples && !areTiny(answered))) return fitsSamples;
  const isAttempt = await isAttemptAt(session, open, origin, candidate).catch((error) => {
    throw error instanceof CompileError
      ? new UserError(`${candidate.name} does not compile, so nothing shows that it is for this problem`)
      : error;
  });
  if (isAttempt) return `${candidate.name} gives some of its answers`;
  const doubt = fitsSamples ? 'your samples are too small to tell' : `only the ${sign} points at it`;
  throw new UserError(`${doubt}, and ${candidate.name} gives too few of its answers`);
}

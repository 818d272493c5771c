// An edit is shown only if the edited file, built as it stands, passes what is known and then a search of its own.

import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { CompileError } from '../build/language.js';
import { digest } from '../bundle.js';
import type { LineEdit } from '../edits/edit.js';
import { editedBytes } from '../edits/patch.js';
import { newRun, performSilentRun } from '../engine/run.js';
import type { Session } from '../engine/session.js';
import { programsOf } from '../engine/state.js';
import { RERUN } from '../engine/worker/tasks.js';
import { Reports } from '../findings/store.js';
import type { KnownCase } from '../judge/known-case.js';
import { judgedIn } from '../model/counts.js';
import type { Origin } from '../model/problem.js';
import { isReference } from '../model/result.js';
import type { RunRequest } from '../model/run.js';
import { REFERENCE } from '../model/run.js';
import type { Failure, Verdict } from '../model/verdict.js';
import type { Candidate } from '../problem/candidate.js';
import type { ProblemPlan } from '../problem/plan.js';
export interface Verification {
  readonly session: Session;
  readonly origin: Origin;
  readonly plan: ProblemPlan;
  readonly candidate: Candidate;
  readonly request: RunRequest;
  /** The counterexample, and the other saved inputs. */
  readonly saved: readonly KnownCase[];
  /** Whether a sanitizer has reported on the program. An edit must then end that, and not merely hide it. */
  readonly isUndefined: boolean;
  readonly interrupt: AbortSignal;
}

export type Verified =
  | { readonly kind: 'survives'; readonly cases: number; readonly largeCases: number }
  /** `isNew` says that it got past the counterexample. */
  | {
      readonly kind: 'fails';
      readonly finding: Pick<Failure, 'input' | 'expected' | 'actual' | 'judgedBy'> & { verdict: Verdict };
      readonly isNew: boolean;
    }
  | { readonly kind: 'undecided' };

/** The search gets longer until it has met a large case. */
const SEARCH_SECONDS = [2, 6];
const NEXT_SHRINK_SECONDS = 2;

/** With `shrinks`, a new failure is made small enough to show. */
export async function verifyEdit(setting: Verification, edit: LineEdit, shrinks = false): Promise<Verified> {
  const { session, origin, plan, request, saved, isUndefined, interrupt } = setting;
  const bytes = editedBytes(setting.candidate.bytes, edit);
  const candidate = { ...setting.candidate, bytes, hash: digest(bytes), expect: undefined };
  const built = await (await session.open(origin)).build(candidate, { timeFactor: request.timeFactor }).then(
    ({ all }) => all,
    (error) => (error instanceof CompileError ? undefined : Promise.reject(error)),
  );
  if (!built) return { kind: 'undecided' };
  const strict = request.strict || isUndefined;
  for (const [at, { input, expected }] of saved.entries()) {
    const spec = { programs: programsOf(built), strict: strict && at === 0 };
    const { result } = await session.idlest.run(RERUN, plan, {
      candidate: spec,
      input,
      sought: expected === undefined ? 'RE' : 'WA',
    });
    if (result.kind === 'fails' && (at === 0 || !shrinks))
      return { kind: 'fails', finding: result.failure, isNew: at > 0 };
    const passes = result.kind === 'passes' || (result.kind === 'ran' && expected === undefined);
    if (!passes && at === 0) return { kind: 'undecided' };
  }
  for (const seconds of SEARCH_SECONDS) {
    const run = newRun(randomUUID(), {
      ...request,
      seconds,
      cases: undefined,
      until: undefined,
      shard: [1, 1],
      shrinkSeconds: NEXT_SHRINK_SECONDS,
    });
    const reports = new Reports(path.join(session.scratch, `edit-${run.id}`));
    const ran = await performSilentRun(
      { origin, candidates: [candidate] },
      { session, reports, run, interrupt },
      shrinks ? 'quiet' : 'none',
    );
    const result = ran.results.find((each) => !isReference(each));
    const { largeCases = 0, counts } = ran.run.entrants.find((each) => each.runner !== REFERENCE.runner) ?? {};
    const found = ran.findings.find(({ record }) => record.id === result?.counterexample?.id);
    if (found) return { kind: 'fails', finding: { ...found.record, ...found }, isNew: true };
    const stillUndefined = isUndefined && result?.warnings.some(({ code }) => code === 'sanitizer');
    if (!result || ran.run.status !== 'finished' || ran.run.errors.length > 0 || stillUndefined) break;
    const isEnough = judgedIn(counts?.generated ?? {}) > 0 && (largeCases > 0 || seconds === SEARCH_SECONDS.at(-1));
    if (isEnough) return { kind: 'survives', cases: result.cases, largeCases };
  }
  return { kind: 'undecided' };
}

import path from 'node:path';
import { digest } from '../bundle.js';
import type { CandidateRecord } from '../model/run.js';
import type { ProblemPlan } from '../problem/plan.js';

/** A verdict holds for one limit, one outcome of compiling and one way of judging. Built programs are named by their content. */
export function basisOf(record: Pick<CandidateRecord, 'limit' | 'compileError'>, plan: ProblemPlan): string {
  const { inputs, checker, interactor, comparing } = plan;
  const judges = [
    inputs.kind === 'module' ? inputs.module : '',
    checker?.program.folder ?? '',
    interactor?.kind === 'program' ? interactor.program.folder : '',
  ].map((place) => path.basename(place));
  return digest(JSON.stringify([record.limit, record.compileError === undefined, comparing, judges])).slice(0, 12);
}

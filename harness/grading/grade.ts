// What follows the search of a class: its scores and its groups.

import path from 'node:path';
import { groupBy } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { CandidateState } from '../engine/state.js';
import { readScores } from '../findings/scores.js';
import { type ClassSetup, Comparison } from '../grouping/comparison.js';
import { groupsOf } from '../grouping/groups.js';
import { type Group, largestFirst } from '../model/class.js';
import { isSubmission } from '../submissions/receipt.js';
import { Absent } from './absent.js';
import { Scoring } from './scoring.js';

const countFailing = (states: readonly CandidateState[]): number => states.filter(({ hasFailed }) => hasFailed).length;

async function score(
  comparison: Comparison,
  states: readonly CandidateState[],
  submissions: readonly string[],
): Promise<void> {
  const { plan, setup } = comparison;
  const { run, reports, session } = setup;
  const skipped = run.skipped.filter(({ problem }) => problem === plan.name);
  const here = new Set([...states.map(({ who }) => who), ...skipped].map(({ candidate }) => candidate));
  const isSharded = run.request.shard[1] > 1;
  try {
    const stored = readScores(reports, plan.name);
    // Each shard would choose other tests.
    if (isSharded && !stored) return;
    const files = submissions.filter((file) => !here.has(path.basename(file)));
    // With no sandbox, only a command that was given a submission has asked for leave to run one.
    const hasLeave =
      files.length === 0 ||
      !!session.preparation.host.sandbox ||
      states.some(({ setup }) => submissions.includes(setup.source?.file ?? ''));
    const absent = new Absent(comparison, files, hasLeave && !isSharded);
    await new Scoring(comparison, states, absent, stored).score(session.preparation.project.hashOf(plan.name));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    run.errors.push({ problem: plan.name, message: error.message });
  }
}

async function gradeProblem(comparison: Comparison, states: readonly CandidateState[]): Promise<Group[]> {
  const { plan, setup } = comparison;
  const submissions = setup.session.preparation.project.candidateFiles(plan.name).filter(isSubmission);
  const failing = countFailing(states);
  if (submissions.length > 0 || failing > 1) await comparison.compare(states);
  if (submissions.length > 0) await score(comparison, states, submissions);
  // A test may have caught a program that the search let pass.
  if (countFailing(states) > failing) await comparison.compare(states);
  return groupsOf(comparison, states);
}

/** Only a problem with submissions is scored. The largest group comes first. */
export async function grade(candidates: readonly CandidateState[], setup: ClassSetup): Promise<Group[]> {
  const groups: Group[] = [];
  const contestants = candidates.filter(({ role }) => role === 'contestant');
  for (const [{ plan }, states] of groupBy(contestants, ({ problem }) => problem))
    groups.push(...(await gradeProblem(new Comparison(plan, setup), states)));
  return groups.sort(largestFirst);
}

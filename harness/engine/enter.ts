// Builds everything that a run needs, and seats each candidate with the work that it must do first.

import { UserError } from '../base/errors.js';
import { MissingToolchain } from '../build/build.js';
import { CompileError } from '../build/language.js';
import { digest } from '../bundle.js';
import { describeDamage, type Reports } from '../findings/store.js';
import { compareInputs } from '../model/case.js';
import { NOTES } from '../model/explanation.js';
import type { Finding } from '../model/finding.js';
import type { Origin } from '../model/problem.js';
import type { EntrantRecord, RunRecord } from '../model/run.js';
import type { Built, Candidate } from '../problem/candidate.js';
import type { ProblemPlan } from '../problem/plan.js';
import { generatorsHashOf } from '../problem/plan.js';
import type { CampaignEvent } from './campaign.js';
import { type Arena, Entrant, newRecord, REFERENCE } from './entrant.js';
import { NO_TURNS } from './progress.js';
import type { Stage } from './stage.js';

export interface Roster {
  readonly origin: Origin;
  readonly candidates: readonly Candidate[];
  /** Whether the reference searches for itself, besides being checked on the candidates' cases. */
  readonly withReference: boolean;
  /** The user's own input, to be judged in place of a search. */
  readonly input?: { readonly file: string; readonly text: string };
}

export interface Entry {
  readonly stage: Stage;
  readonly reports: Reports;
  readonly run: RunRecord;
  /** Whether the candidates are files that were not checked in. */
  readonly loose: boolean;
  emit(event: CampaignEvent): void;
}

/** A resumed candidate goes on where it was, unless it has been edited. */
function recordFor(run: RunRecord, fresh: EntrantRecord): EntrantRecord {
  const { problem, candidate, hash, language, expect } = fresh;
  const saved = run.entrants.find(
    (each) =>
      each.problem === problem && each.candidate === candidate && each.hash === hash && each.language === language,
  );
  return saved ? { ...saved, expect, setAside: [] } : fresh;
}

function isTrusted({ record }: Finding, plan: ProblemPlan): boolean {
  const generatorsHash = generatorsHashOf(plan);
  return (
    !generatorsHash || (record.generatorsHash === generatorsHash && !record.explanation.notes.includes(NOTES.unchecked))
  );
}

function queueChores(entrant: Entrant, saved: readonly Finding[], { loose }: Entry, { input }: Roster): void {
  if (input) {
    entrant.record.todo = NO_TURNS;
    if (entrant.candidate) entrant.chores.push({ kind: 'input', ...input });
    return;
  }
  const file = loose ? (entrant.candidate?.file ?? '') : undefined;
  for (const finding of saved) {
    const { candidate, status, checked } = finding.record;
    if (candidate !== entrant.record.candidate || checked?.file !== file || status !== 'fails') continue;
    if (isTrusted(finding, entrant.problem.plan)) entrant.chores.push({ kind: 'recheck', finding });
    else entrant.setAside(finding);
  }
  if (entrant.candidate || entrant.record.todo !== NO_TURNS) entrant.chores.push({ kind: 'known' });
}

function referenceOf(arena: Arena, { run }: Entry, { withReference, candidates }: Roster): Entrant | undefined {
  const { oracle, reference, name } = arena.plan;
  const judge = reference ?? oracle;
  if (!judge || (!(oracle && reference) && candidates.length > 0)) return undefined;
  const hash = digest(judge.kind === 'module' ? judge.module.slice(-24) : judge.program.folder.slice(-20));
  const record = recordFor(run, newRecord(name, { name: judge.name, hash, ...REFERENCE }, run.request));
  return new Entrant(arena, { ...record, ...REFERENCE, todo: withReference ? record.todo : NO_TURNS }, run.request);
}

/** In `fuzz`, a problem whose own programs have no toolchain is skipped like a candidate. */
async function planOrSkip(
  plan: Promise<ProblemPlan>,
  problem: string,
  roster: Roster,
  { run }: Entry,
): Promise<ProblemPlan | undefined> {
  try {
    return await plan;
  } catch (error) {
    if (!(error instanceof MissingToolchain) || !roster.withReference) throw error;
    const names = roster.candidates.length > 0 ? roster.candidates.map(({ name }) => name) : ['reference'];
    for (const candidate of names)
      run.skipped.push({ problem, candidate, reason: `for the problem's own programs, ${error.message}` });
    return undefined;
  }
}

/** `errors` say why some problems could not be made ready. One such problem does not keep the others from running. */
export async function enter(
  rosters: readonly Roster[],
  entry: Entry,
): Promise<{ entrants: Entrant[]; errors: string[] }> {
  const { stage, reports, run, emit } = entry;
  let left = rosters.reduce((sum, { candidates }) => sum + candidates.length, 0);
  emit({ type: 'building', left });

  const enterProblem = async (roster: Roster): Promise<Entrant[]> => {
    const staged = await stage.stage(roster.origin);
    const buildOrError = (candidate: Candidate): Promise<Built | CompileError | MissingToolchain> =>
      staged
        .build(candidate, run.request.timeFactor)
        .catch((error) =>
          error instanceof CompileError || error instanceof MissingToolchain ? error : Promise.reject(error),
        )
        .finally(() => emit({ type: 'building', left: --left }));
    const [plan, builds] = await Promise.all([
      planOrSkip(
        staged.plan.then((made) => stage.load(made).then(() => made)),
        staged.name,
        roster,
        entry,
      ),
      Promise.all(roster.candidates.map(buildOrError)),
    ]);
    if (!plan) return [];

    const { findings, damaged } = reports.read(plan.name);
    for (const damage of damaged) emit({ type: 'notice', message: describeDamage(damage) });
    // Two folders may share a name, and what is legal for one need not be for the other.
    const sameProblem = JSON.stringify(plan.origin);
    const saved = findings.filter(
      ({ record }) => JSON.stringify(record.checked?.origin ?? { kind: 'registered', name: plan.name }) === sameProblem,
    );
    const trusted = saved.filter((finding) => isTrusted(finding, plan));
    const arena: Arena = {
      plan,
      corpus: [...new Set(trusted.map(({ input }) => input))].sort(compareInputs),
      faults: [],
    };
    arena.reference = referenceOf(arena, entry, roster);

    const entrants = arena.reference ? [arena.reference] : [];
    roster.candidates.forEach((candidate, at) => {
      const built = builds[at];
      if (built instanceof MissingToolchain) {
        run.skipped.push({ problem: plan.name, candidate: candidate.name, reason: built.message });
        return;
      }
      const record = recordFor(
        run,
        newRecord(plan.name, { ...candidate, language: candidate.language.id }, run.request),
      );
      const entrant = new Entrant(arena, record, run.request, candidate);
      if (built instanceof CompileError) record.compileError = built.message;
      else entrant.take(built);
      entrants.push(entrant);
    });
    for (const entrant of entrants) queueChores(entrant, saved, entry, roster);
    return entrants;
  };
  const errors: string[] = [];
  const leaveOut = (error: unknown): Entrant[] => {
    if (!(error instanceof UserError) || rosters.length === 1) throw error;
    errors.push(error.message);
    emit({ type: 'notice', message: `a problem is left out: ${error.message}` });
    return [];
  };
  return {
    entrants: (await Promise.all(rosters.map((roster) => enterProblem(roster).catch(leaveOut)))).flat(),
    errors,
  };
}

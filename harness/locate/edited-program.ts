// One program with its edits: builds them, and has the workers run them.

import { groupBy, shareOut } from '../base/collections.js';
import { CompileError } from '../build/language.js';
import { decodeText } from '../build/source.js';
import type { LineEdit, ProposedEdit } from '../edits/edit.js';
import { withEdit } from '../edits/edit.js';
import type { Site } from '../edits/grammar.js';
import type { Proposal } from '../edits/propose.js';
import { grammarOf, proposeEdits } from '../edits/propose.js';
import type { Session } from '../engine/session.js';
import type { Program } from '../exec/program.js';
import { RunnerFailure } from '../exec/program.js';
import type { KnownCase } from '../judge/known-case.js';
import type { Candidate, EarlyVariants } from '../problem/candidate.js';
import type { ProblemPlan } from '../problem/plan.js';
import { type EditResult, TRY_EDITS } from './tasks.js';

/** A build is tried this often, each time without the edits that the compiler refused. */
const MOST_BUILDS = 6;

export interface EditSetting {
  readonly session: Session;
  readonly plan: ProblemPlan;
  readonly built: EarlyVariants;
}

export interface TrialLimits {
  readonly millis: number;
  readonly mostFailures: number;
  readonly seconds: number;
}

/** An edit that can be run: a switch of a schema, or a program of its own. */
export interface RunnableEdit {
  readonly edit: LineEdit;
  readonly program: Program;
  readonly number: number;
}

export interface BuiltSchema {
  readonly program: Program;
  readonly sites: readonly Site[];
}

/** Only lines that were built as they were saved can be edited. */
export async function proposalFor(
  candidate: Candidate,
  { plain }: EarlyVariants,
  words: readonly string[] = [],
): Promise<(Proposal & { most: number }) | undefined> {
  const grammar = grammarOf(candidate.language.id);
  if (!grammar) return undefined;
  const saved = decodeText(candidate.bytes).text.split('\n');
  const proposal = await proposeEdits(plain.source, grammar, words, plain.called);
  return {
    ...proposal,
    most: grammar.mostEdits,
    edits: proposal.edits.filter(({ line, before }) => saved[line - 1] === before),
  };
}

/** Undefined if the compiler will not take it. */
export async function buildSchema(
  { built }: EditSetting,
  proposal: Proposal,
  edits: readonly ProposedEdit[],
  stopped: () => boolean,
): Promise<BuiltSchema | undefined> {
  let left = edits;
  for (let builds = 0; builds < MOST_BUILDS && !stopped(); builds++) {
    const { text, sites, blame } = proposal.schemaOf(left);
    if (sites.length === 0) break;
    try {
      const options = { purpose: 'edits', isLenient: true, schemaOf: built.plain.source } as const;
      return { program: (await built.rebuild(text, options)).program, sites };
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      const blamed = new Set(blame(error.whole));
      // With no line to go by, the source may be too large for the compiler.
      left = blamed.size > 0 ? left.filter((edit) => !blamed.has(edit)) : left.slice(0, left.length / 3);
    }
  }
  return undefined;
}

export async function buildAlone({ built }: EditSetting, edit: LineEdit): Promise<RunnableEdit | undefined> {
  try {
    const { program } = await built.rebuild(withEdit(built.plain.source, edit));
    return { edit, program: { ...program, warm: program.warm.slice(-1) }, number: 0 };
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}

/** What came of each on the first of the cases. The workers share the edits. */
export async function runEdits(
  { session, plan }: EditSetting,
  edits: readonly Pick<RunnableEdit, 'program' | 'number'>[],
  cases: readonly KnownCase[],
  limits: TrialLimits,
): Promise<EditResult[][]> {
  const { workers } = session;
  const results = edits.map((): EditResult[] => []);
  const parts = groupBy(edits.keys(), (at) => `${edits[at].program.folder} ${at % workers.length}`).values();
  await shareOut(workers, parts, async (places, worker) => {
    const given = {
      ...limits,
      program: edits[places[0]].program,
      switches: places.map((at) => edits[at].number),
      cases,
    };
    const tried = await worker
      .run(TRY_EDITS, plan, given)
      .catch((error) => (error instanceof RunnerFailure ? undefined : Promise.reject(error)));
    for (const [rank, at] of places.entries()) results[at] = tried?.result[rank] ?? [];
  });
  return results;
}

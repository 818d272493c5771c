import { existsSync } from 'node:fs';
import path from 'node:path';
import { shareOut } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { namesIn } from '../base/files.js';
import { MissingToolchain } from '../build/build.js';
import { CompileError } from '../build/language.js';
import { RunnerFailure } from '../exec/program.js';
import type { Finding } from '../model/finding.js';
import { FLAKY_TRIES, type Verdict } from '../model/verdict.js';
import { type Candidate, readCandidate } from '../problem/candidate.js';
import { generatorsHashOf } from '../problem/plan.js';
import type { Project } from '../problem/registry.js';
import { REFERENCE } from './entrant.js';
import type { Stage, Staged } from './stage.js';
import type { Hand } from './worker/pool.js';

export interface Replayed {
  id: string;
  problem: string;
  candidate: string;
  status: 'fails' | 'fixed' | 'skipped';
  reason?: string;
  verdict?: Verdict;
  detail?: string;
  input?: string;
  expected?: string;
  actual?: string;
  /** The verdict that the candidate is declared to get. */
  expect?: Verdict;
  /** Whether this result makes the exit status 1. */
  unexpected: boolean;
}

export interface ReplaySetup {
  readonly stage: Stage;
  readonly project: Project;
  /** A program to try in place of each finding's own. */
  readonly replacement?: Candidate;
  readonly timeFactor?: number;
  readonly interrupt: AbortSignal;
}

/** The file that a finding accuses, as it is now. Undefined for the reference. */
function accusedBy({ record, folder }: Finding, project: Project): Candidate | undefined {
  if (record.language === REFERENCE.language) return undefined;
  const copy = namesIn(folder).find((name) => name.startsWith('source.'));
  const { checked } = record;
  // A checked file may have been a temporary one, so its finding keeps a copy.
  const places = checked
    ? [checked.file, path.join(folder, copy ?? 'source')]
    : [path.join(project.solversFolder(record.problem), record.candidate)];
  const file = places.find((place) => existsSync(place));
  if (!file) throw new UserError(`its candidate is gone: ${places[0]}`);
  return readCandidate(file, checked ? record.language : undefined);
}

export async function replay(findings: readonly Finding[], setup: ReplaySetup): Promise<Replayed[]> {
  const { stage, project, replacement, interrupt } = setup;
  const problems = new Map<string, Promise<Staged>>();

  const replayOne = async (finding: Finding, hand: Hand): Promise<Omit<Replayed, 'id' | 'problem' | 'candidate'>> => {
    const { record, input } = finding;
    const origin = record.checked?.origin ?? { kind: 'registered', name: record.problem };
    const key = JSON.stringify(origin);
    if (!problems.has(key)) problems.set(key, stage.stage(origin));
    const staged = await (problems.get(key) as Promise<Staged>);
    const generatorsHash = generatorsHashOf(await staged.plan);
    if (generatorsHash && generatorsHash !== record.generatorsHash)
      throw new UserError('its generators have changed, and there is no validator to say that the input is legal');
    const candidate = replacement ?? accusedBy(finding, project);
    const built = candidate && (await staged.build(candidate, setup.timeFactor ?? record.timeFactor));
    const subject = {
      program: built?.judged.program,
      sanitized: built?.sanitized?.program,
      level: 0,
      strict: record.sanitized,
      known: [],
    };
    const { result } = await hand.ask('recheck', await staged.plan, {
      subject,
      input,
      tries: record.flaky ? FLAKY_TRIES : 1,
    });
    if (result === 'unjudged') throw new UserError('no one can say what its answer is');
    const expect = replacement ? undefined : candidate?.expect;
    if (result === 'passes') return { status: 'fixed', expect, unexpected: expect === record.verdict };
    if ('illegal' in result) throw new UserError(`its input is no longer legal: ${result.illegal}`);
    const { verdict, detail, expected, actual } = result;
    return { status: 'fails', verdict, detail, input, expected, actual, expect, unexpected: verdict !== expect };
  };

  const resultOf = async (finding: Finding, hand: Hand): Promise<Replayed> => {
    const { id, problem, candidate } = finding.record;
    const outcome = await replayOne(finding, hand).catch((error) => {
      // Status 0 would say that the replacement fixes them.
      if (replacement && error instanceof MissingToolchain) throw error;
      const isCompileError = error instanceof CompileError;
      if (!isCompileError && !(error instanceof UserError) && !(error instanceof RunnerFailure)) throw error;
      const reason = isCompileError ? `it does not compile:\n${error.message}` : error.message;
      return { status: 'skipped' as const, reason, unexpected: isCompileError && replacement !== undefined };
    });
    return { id, problem, candidate, ...outcome };
  };
  interrupt.addEventListener('abort', () => void stage.close());
  return shareOut(stage.hands, findings, resultOf, interrupt);
}

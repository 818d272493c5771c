import path from 'node:path';
import { suggest, UserError } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import { shellQuote } from '../build/tools.js';
import type { Selection } from '../engine/enter.js';
import { newRun, thisProcess } from '../engine/run.js';
import { system } from '../exec/system/index.js';
import { isLive, isResumable, pruneRuns, readRuns, writeRun } from '../findings/runs.js';
import { grade } from '../grading/grade.js';
import { POLICIES } from '../model/policy.js';
import { hasStarted, type RunRecord, type RunRequest } from '../model/run.js';
import { type Candidate, readCandidate } from '../problem/candidate.js';
import { answersTo, namesReference, type Project, readSidecar } from '../problem/registry.js';
import { readNotRun } from '../submissions/not-run.js';
import type { CommandResult, Invocation } from './invocation.js';
import { randomSeed, requestOf, type SearchOptions } from './options.js';
import { resultWithPage, search } from './search.js';

export interface FuzzOptions extends SearchOptions {
  until?: number;
  candidate?: string[];
  resume?: boolean;
  examples: boolean;
  shard?: RunRequest['shard'];
  failOn: RunRequest['failOn'];
}

const USUAL_SECONDS = 30;
const LONG_SECONDS = 600;

/** Before the first run nothing has changed, since nothing is older than the rest. */
function changedSince(runs: readonly RunRecord[], problem: string, candidates: readonly Candidate[]): Set<string> {
  const earlier = runs.flatMap(({ entrants }) => entrants).filter((each) => each.problem === problem);
  const hasRun = ({ name, hash }: Candidate): boolean =>
    earlier.some((each) => each.candidate === name && each.hash === hash);
  return new Set(earlier.length > 0 ? candidates.filter((each) => !hasRun(each)).map(({ name }) => name) : []);
}

function selectionsOf(project: Project, run: RunRecord, earlier: readonly RunRecord[]): Selection[] {
  const { problems, candidates: names, withoutExamples } = run.request;
  const chosen = problems.length > 0 ? [...new Set(problems)] : project.problems();
  for (const problem of chosen) project.filesOf(problem);
  const everyone = chosen.flatMap((problem) => project.candidateFiles(problem)).map((file) => path.basename(file));
  const missing = names.find(
    (name) => !namesReference(name) && !everyone.some((candidate) => answersTo(candidate, name)),
  );
  if (missing !== undefined) throw new UserError(`there is no candidate ${missing}. ${suggest(missing, everyone)}`);
  const isChosen = (candidate: string): boolean =>
    names.length === 0 || names.some((name) => answersTo(candidate, name));

  return chosen.flatMap((problem) => {
    const files = project
      .candidateFiles(problem)
      .filter((file) => isChosen(path.basename(file)) && !(withoutExamples && readSidecar(file).example));
    const candidates = files.flatMap((file): Candidate[] => {
      // A broken declaration could hide an expected failure, so it stops the run. A file that can't be run does not.
      readSidecar(file);
      try {
        return [readCandidate(file)];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        run.skipped.push({ problem, candidate: path.basename(file), reason: error.message.replace(file, 'it') });
        return [];
      }
    });
    for (const { name, reason } of readNotRun(project.solversFolder(problem)))
      if (isChosen(name)) run.skipped.push({ problem, candidate: name, reason });
    const takesPart = files.length > 0 || (names.length === 0 && !withoutExamples) || names.some(namesReference);
    return takesPart
      ? [
          {
            origin: { kind: 'registered', name: problem },
            candidates,
            changed: changedSince(earlier, problem, candidates),
          },
        ]
      : [];
  });
}

function resumed(runs: readonly RunRecord[], options: FuzzOptions, invocation: Invocation): RunRecord | undefined {
  const last = runs.findLast(
    (run) => isResumable(run) && (!options.shard || run.request.shard.join() === options.shard.join()),
  );
  if (last && isLive(last)) throw new UserError(`--resume: that run is still going, as process ${last.owner.pid}`);
  if (last) return { ...last, status: 'running', owner: thisProcess(), skipped: [], errors: [] };
  if ((options.time ?? options.until ?? options.cases) === undefined) {
    throw new UserError(`--resume: there is no unfinished run in ${invocation.terminal.path(invocation.reports.root)}`);
  }
  invocation.progress.notice('there is no unfinished run to resume, so a new one starts');
  return undefined;
}

/** These flags say which run is meant. */
const resumingWords = ({ reports, shard }: FuzzOptions): string =>
  [
    '--resume',
    reports !== undefined && `--reports ${oneLine(shellQuote(reports))}`,
    shard && `--shard ${shard.join('/')}`,
  ]
    .filter(Boolean)
    .join(' ');

export async function fuzz(invocation: Invocation, problems: string[], options: FuzzOptions): Promise<CommandResult> {
  const { project, reports, progress } = invocation;
  const { until, candidate: candidates = [], shard = [1, 1], failOn } = options;
  if (options.shard && options.seed === undefined && !options.resume) {
    throw new UserError(
      '--shard needs --seed: the shards of a run must share one, or their cases are not parts of one whole',
    );
  }
  const runs = readRuns(reports, progress.notice);
  const request = requestOf(options, USUAL_SECONDS, {
    problems,
    candidates,
    shard,
    failOn,
    until,
    withoutExamples: !options.examples || undefined,
  });
  const run = (options.resume && resumed(runs, options, invocation)) || newRun(options.seed ?? randomSeed(), request);
  const selections = selectionsOf(project, run, runs);
  await invocation.requireSandboxFor(selections.flatMap(({ candidates }) => candidates.map(({ file }) => file)));
  const save = (state: RunRecord): void => writeRun(reports, state);
  pruneRuns(reports, runs);
  // A folder that cannot be written is refused now, and not in the morning.
  save({ ...run, updatedAt: new Date().toISOString() });
  const isLong = (run.request.seconds ?? Infinity) >= LONG_SECONDS && (run.request.cases ?? Infinity) >= 1e6;
  if (isLong) await system.desktop.keepAwake();

  const ran = await search(invocation, options, selections, {
    run,
    policy: POLICIES.fuzz,
    grade,
    save,
  });

  // A class is refused again without it, where there is no sandbox.
  const trust = options.sandbox === 'off' ? ' --sandbox off' : '';
  const next =
    ran.run.status === 'interrupted'
      ? `To go on: ${invocation.command('fuzz', resumingWords(options) + trust)}`
      : `For a whole night: ${invocation.command('fuzz', `--time 8h${trust}`)} (or --until 07:00)`;
  const isNight = isLong && ran.run.status === 'finished';
  return resultWithPage(invocation, ran, { lines: isNight || !hasStarted(ran.run) ? [] : [next] });
}

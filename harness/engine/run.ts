import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { Finding } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { RUN_VERSION, type RunRecord, type RunRequest } from '../model/run.js';
import { Campaign, type CampaignEvent } from './campaign.js';
import { type Entry, enter, type Roster } from './enter.js';
import type { Entrant } from './entrant.js';
import { Keeper } from './keeper.js';
import { casesOf, describeFaults, resultOf } from './results.js';

const SAVE_MS = 1000;
const TIMELINE_POINTS = 240;

export interface RunSetup extends Entry {
  readonly firstOnly: boolean;
  readonly interrupt: AbortSignal;
  /** Called every second with the run's state, and at the end. */
  save?(run: RunRecord): void;
}

export interface Conclusion {
  readonly run: RunRecord;
  readonly results: Result[];
  /** Every finding that a result names. */
  readonly findings: Finding[];
  /** Why some problem could not be judged. */
  readonly errors: string[];
}

export const thisProcess = (): RunRecord['owner'] => ({ pid: process.pid, host: hostname() });

export function newRun(seed: string, request: RunRequest): RunRecord {
  const startedAt = new Date().toISOString();
  const id = `${startedAt.replace(/\D/g, '')}-${randomBytes(3).toString('hex')}`;
  const empty = { seconds: 0, timeline: [], entrants: [], skipped: [] };
  return {
    version: RUN_VERSION,
    id,
    seed,
    request,
    status: 'running',
    owner: thisProcess(),
    startedAt,
    updatedAt: startedAt,
    ...empty,
  };
}

function snapshot(run: RunRecord, entrants: readonly Entrant[]): RunRecord {
  const records = entrants.map((entrant) => ({
    ...entrant.record,
    verdict: entrant.verdict,
    todo: entrant.progress.unfinished(),
  }));
  // Points thin out as the run grows, so its state stays the same size all night.
  if (run.seconds - (run.timeline.at(-1)?.[0] ?? 0) >= run.seconds / TIMELINE_POINTS)
    run.timeline.push([run.seconds, casesOf(records)]);
  if (run.timeline.length > 2 * TIMELINE_POINTS) run.timeline = run.timeline.filter((_, at) => at % 2 === 0);
  return { ...run, updatedAt: new Date().toISOString(), entrants: records };
}

/** A reference that the oracle has contradicted cannot be the only witness against a candidate. */
function withdrawUnsafe(entrants: readonly Entrant[], keeper: Keeper, run: RunRecord): void {
  for (const entrant of entrants.filter(({ problem }) => problem.reference?.hasFailed)) {
    for (const finding of entrant.findings.filter(({ record }) => record.judgedBy === 'reference')) {
      if (finding.record.run === run.id) keeper.withdraw(entrant, finding);
      else entrant.setAside(finding);
    }
  }
}

/** A problem that the user wrote must be mended if its judges crash. A ready-made one only has to judge something. */
function errorsOf(entrants: readonly Entrant[]): string[] {
  return [...new Set(entrants.map(({ problem }) => problem))].flatMap((arena) => {
    const { plan, error, faults } = arena;
    const ofProblem = entrants.filter(({ problem }) => problem === arena);
    if (error) return [error];
    if (ofProblem.some(({ hasFailed }) => hasFailed) || faults.length === 0) return [];
    const isOwn = plan.inputs.kind === 'module' || plan.origin.kind === 'classic';
    const broken = faults.findIndex(({ who, reason }) => who !== 'generator' && /^(crashed|failed)/.test(reason));
    const judgedNothing = ofProblem.every(({ record }) => record.cases + (isOwn ? 0 : record.knownCases) === 0);
    const shown = isOwn && broken >= 0 ? broken : judgedNothing ? 0 : undefined;
    return shown === undefined ? [] : [`${plan.name}: ${describeFaults(arena)[shown].message}`];
  });
}

export const aborted = (signal: AbortSignal): Promise<undefined> =>
  new Promise((resolve) =>
    signal.aborted ? resolve(undefined) : signal.addEventListener('abort', () => resolve(undefined)),
  );

export async function conduct(rosters: readonly Roster[], setup: RunSetup): Promise<Conclusion> {
  const { run, stage, reports, loose, firstOnly, interrupt, save } = setup;
  const entered = await Promise.race([enter(rosters, setup), aborted(interrupt)]);
  if (!entered) return { run: { ...run, status: 'interrupted' }, results: [], findings: [], errors: [] };
  const { entrants } = entered;
  run.entrants = entrants.map(({ record }) => record);

  let savedAt = 0;
  const emit = (event: CampaignEvent): void => {
    if (event.type === 'tick' && performance.now() - savedAt >= SAVE_MS) {
      savedAt = performance.now();
      save?.(snapshot(run, entrants));
    }
    setup.emit(event);
  };
  const keeper = new Keeper(reports, run, loose);
  await new Campaign({ run, entrants, hands: stage.hands, keeper, firstOnly, interrupt, emit }).run();
  withdrawUnsafe(entrants, keeper, run);

  run.status = interrupt.aborted ? 'interrupted' : 'finished';
  const isOut = ({ dropped, hasFailed }: Entrant): boolean => dropped !== undefined && !hasFailed;
  for (const { record, dropped = '' } of entrants.filter(isOut))
    run.skipped.push({ problem: record.problem, candidate: record.candidate, reason: dropped });
  const judged = entrants.filter((entrant) => !isOut(entrant) && (!entrant.problem.error || entrant.hasFailed));
  const results = judged.map((entrant) => resultOf(entrant, run));
  const final = snapshot(run, judged);
  save?.(final);
  const errors = [...entered.errors, ...errorsOf(entrants)];
  return { run: final, results, findings: judged.flatMap(({ findings }) => findings), errors };
}

// A night in small: many candidates, killed outright again and again, and resumed each time.

import { once } from 'node:events';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../bundle.js';
import { readRuns } from '../findings/runs.js';
import { Reports } from '../findings/store.js';
import { streamOf } from '../format/random.js';
import { compareInputs } from '../model/case.js';
import { runIn } from '../model/counts.js';
import type { Finding } from '../model/finding.js';
import { isReference, type Result } from '../model/result.js';
import { Project } from '../problem/registry.js';
import { plantedMistakes, rightPrograms } from './planted.js';
import { jsonOf, median, megabytesOf, printTargets, scratch, start } from './tools.js';

export interface Soaked {
  readonly kills: number;
  /** Findings that were on disk at a kill, and that nothing as small stands for at the end. */
  readonly lost: number;
  readonly damaged: number;
  /** Kills after which some candidate had fewer cases than at the kill before. */
  readonly setbacks: number;
  readonly seconds: number;
  readonly results: Result[];
  /** The search's clock, and the harness's memory in MB. */
  readonly memory: [number, number][];
}

/** Runs `fuzz` in `folder` for `seconds`, killing it at `kills` random moments. */
export async function soak(folder: string, seconds: number, kills: number, seed: string): Promise<Soaked> {
  const random = streamOf(seed);
  const moments = Array.from({ length: kills }, () => 0.9 * seconds * random()).sort((a, b) => a - b);
  const reports = new Reports(path.join(folder, 'reports'));
  const seen: Finding[] = [];
  const tally = { kills: 0, damaged: 0, setbacks: 0, memory: [] as [number, number][] };
  const state = () => readRuns(reports, () => tally.damaged++).at(-1);
  let before = state();

  for (let round = 0; ; round++) {
    const child = start(
      round === 0 ? ['fuzz', '--time', String(seconds), '--seed', seed] : ['fuzz', '--resume'],
      folder,
    );
    const exited = once(child, 'exit');
    const printed = jsonOf<{ seconds: number; results: Result[] }>(child).catch(() => undefined);
    const isDue = (): boolean =>
      round < kills && state()?.owner.pid === child.pid && (state()?.seconds ?? 0) >= moments[round];
    while (child.exitCode === null && !isDue()) {
      tally.memory.push([state()?.seconds ?? 0, megabytesOf(child)]);
      await sleep(Math.min(2000, 20 * seconds));
    }
    if (child.exitCode === null) await sleep(1000 * random());
    if (child.kill('SIGKILL')) tally.kills++;
    await exited;

    const { findings, damaged } = reports.read();
    const now = state();
    const casesOf = (run: typeof now, at: number): number => runIn(run?.entrants[at]?.counts.generated ?? {});
    tally.damaged += damaged.length;
    tally.setbacks += Number(
      before?.entrants.some(
        ({ level }, at) => level === now?.entrants[at]?.level && casesOf(now, at) < casesOf(before, at),
      ) ?? false,
    );
    before = now;
    seen.push(...findings);
    const end = await printed;
    if (!end && round >= kills) throw new Error('the last run ended without a result');
    if (!end) continue;
    const standsFor = ({ record, input }: Finding, old: Finding): boolean =>
      record.candidate === old.record.candidate &&
      record.verdict === old.record.verdict &&
      record.status === 'fails' &&
      compareInputs(input, old.input) <= 0;
    return { ...tally, ...end, lost: seen.filter((old) => !findings.some((kept) => standsFor(kept, old))).length };
  }
}

const CANDIDATES = 30;
const KILLS = 10;

/** `words` may give the length in minutes. */
export async function benchSoak([minutes = '20']: string[]): Promise<boolean> {
  const folder = scratch();
  const examples = new Project(packagePath());
  const place = (problem: string, name: string): string => {
    mkdirSync(path.join(folder, 'solvers', problem), { recursive: true });
    return path.join(folder, 'solvers', problem, name);
  };
  const copied = examples
    .problems()
    .flatMap((problem) =>
      examples.candidateFiles(problem).map((file) => copyFileSync(file, place(problem, path.basename(file)))),
    );
  const planted = [...rightPrograms(), ...plantedMistakes().filter((_, at) => at % 3 === 0)].slice(
    0,
    CANDIDATES - copied.length,
  );
  for (const { problem, name, source } of planted)
    writeFileSync(place(problem, `${name.replace('/', '-')}.cpp`), source);

  const seconds = 60 * Number(minutes);
  const { kills, lost, damaged, setbacks, memory, results } = await soak(folder, seconds, KILLS, String(Date.now()));
  const during = (from: number, to: number): number =>
    median(
      memory.filter(([at, used]) => used > 0 && at > from * seconds && at <= to * seconds).map(([, used]) => used),
    );
  const [first, last] = [during(0, 0.15), during(0.85, 1)];
  const candidates = results.filter((result) => !isReference(result));
  console.log(
    `${candidates.length} candidates, ${candidates.flatMap(({ findings }) => findings).length} findings at the end.\n`,
  );
  return printTargets([
    ['kills', `${kills}`, `${KILLS}`, kills === KILLS],
    [
      'findings lost, files damaged, progress set back',
      `${lost}, ${damaged}, ${setbacks}`,
      'none',
      lost + damaged + setbacks === 0,
    ],
    [
      'median memory in the first and the last 15%',
      `${first?.toFixed(0)} MB, ${last?.toFixed(0)} MB`,
      'within 15%',
      last < 1.15 * first,
    ],
  ]);
}

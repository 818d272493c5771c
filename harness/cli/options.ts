import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { SandboxChoice } from '../build/host.js';
import { type RunRequest, USUAL_SHRINK_SECONDS } from '../model/run.js';

const UNIT_SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: 86_400 };
const MOST_JOBS = 256;
const MOST_TIME_FACTOR = 1000;

function refuse(message: string): never {
  throw new InvalidArgumentError(message);
}

/** Seconds. A bare number is seconds too. */
export function parseDuration(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  if (!/^(\d+(\.\d+)?(ms|min|[smhd]))+$/.test(text)) refuse('Write a time such as 30s, 20m, 8h or 1h30m.');
  return [...text.matchAll(/([\d.]+)([a-z]+)/g)].reduce(
    (sum, [, amount, unit]) => sum + +amount * UNIT_SECONDS[unit],
    0,
  );
}

/** The next time that the local clock shows `text`, in milliseconds since 1970. */
export function parseClock(text: string, now: Date = new Date()): number {
  const [, hours, minutes, seconds = '0'] =
    /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? refuse('Write a time of day such as 07:00.');
  const then = new Date(now);
  then.setHours(+hours, +minutes, +seconds, 0);
  if (then <= now) then.setDate(then.getDate() + 1);
  return then.getTime();
}

const wholeUpTo = (most: number) => (text: string) =>
  /^\d+$/.test(text) && +text >= 1 && +text <= most ? Number(text) : refuse(`Give a whole number from 1 to ${most}.`);

export const parseMegabytes = wholeUpTo(2 ** 20);

export const parseTolerance = (text: string): number =>
  text.trim() !== '' && Number(text) >= 0 && Number.isFinite(Number(text))
    ? Number(text)
    : refuse('Write a number such as 1e-6.');

export const parseCases = wholeUpTo(1e12);

export function parseShard(text: string): [number, number] {
  const [, shard, shards] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  return shard >= 1 && shard <= shards ? [shard, shards] : refuse('Write it as i/n, with i from 1 to n, such as 2/8.');
}

export const positive = (value: number): number =>
  value > 0 && Number.isFinite(value) ? value : refuse('It must be a number above 0.');

const timeFactorOf = (value: number): number =>
  value > 0 && value <= MOST_TIME_FACTOR
    ? value
    : refuse(`It must be a number above 0, and at most ${MOST_TIME_FACTOR}.`);

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const randomSeed = (): string => String(randomInt(1e9));

export interface CommonOptions {
  seed?: string;
  jobs: number;
  json?: boolean;
  reports?: string;
  shrinkTime: number;
  runner: 'auto' | 'fresh';
  sandbox: SandboxChoice;
  timeFactor?: number;
  strict?: boolean;
  include?: string[];
}

export interface SearchOptions extends CommonOptions {
  time?: number;
  cases?: number;
  junit?: string;
}

type Flag = Exclude<keyof CommonOptions, 'json'>;

const commonFlags = (): Record<Flag, Option> => ({
  seed: new Option('--seed <S>', 'the same seed gives the same cases (default: random)').argParser(
    (seed) => seed || refuse('It must not be empty.'),
  ),
  jobs: new Option('--jobs <N>', 'how many cores to use')
    .argParser(wholeUpTo(MOST_JOBS))
    .default(availableParallelism(), 'all'),
  reports: new Option('--reports <DIR>', 'where findings are kept (default: reports)'),
  shrinkTime: new Option('--shrink-time <T>', 'the most to spend shrinking a failure, on top of --time')
    .argParser(parseDuration)
    .default(USUAL_SHRINK_SECONDS, `${USUAL_SHRINK_SECONDS}s`),
  runner: new Option('--runner <kind>', 'fresh starts a process for every case')
    .choices(['auto', 'fresh'])
    .default('auto'),
  sandbox: new Option('--sandbox <mode>', 'run programs inside bubblewrap')
    .choices(['auto', 'require', 'off'])
    .default('auto'),
  timeFactor: new Option('--time-factor <F>', 'scale the time limits, for a slow or a fast machine').argParser((text) =>
    timeFactorOf(Number(text)),
  ),
  strict: new Option('--strict', 'fail on sanitizer reports, and on files that a judge would reject'),
  include: new Option(
    '--include <DIR>',
    'a folder with headers, such as testlib.h, or Python modules; may be repeated',
  ).argParser(collect),
});

/** Every command takes the common flags, so that a script can pass the same ones to all. Help shows those that matter. */
export function withCommonFlags(command: Command, shown: readonly Flag[] | 'all'): Command {
  for (const [flag, option] of Object.entries(commonFlags()))
    command.addOption(option.hideHelp(shown !== 'all' && !shown.includes(flag as Flag)));
  return command.option('--json', 'print one JSON value and nothing else');
}

export const withSearchFlags = (command: Command, usualTime: string): Command =>
  command
    .option('--time <T>', `how long to search, such as 30s or 8h (default: ${usualTime})`, (text) =>
      positive(parseDuration(text)),
    )
    .option('--cases <N>', 'how many cases to generate for each problem; alone, it lifts the default time', parseCases)
    .option('--junit <FILE>', 'also write the results as JUnit XML');

export function requestOf(options: SearchOptions, usualSeconds: number, more: Partial<RunRequest> = {}): RunRequest {
  const { time, cases, shrinkTime, timeFactor = 1, strict = false, runner } = options;
  const seconds = time ?? (cases === undefined && more.until === undefined ? usualSeconds : undefined);
  return {
    problems: [],
    candidates: [],
    shard: [1, 1],
    failOn: 'any',
    seconds,
    cases,
    shrinkSeconds: shrinkTime,
    timeFactor,
    strict,
    runner,
    requiresSandbox: options.sandbox === 'require',
    ...more,
  };
}

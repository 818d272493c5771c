import { classify } from '../exec/classify.js';
import { endsWell } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { system } from '../exec/system/index.js';
import type { Native } from '../exec/system/native.js';
import { tokensOf } from '../model/case.js';
import { type Build, build, type Order } from './build.js';
import type { Companions } from './companions.js';
import { type Adaptation, CompileError, judgingFlagsOf } from './language.js';
import { ODD_SPACES, type Repair } from './repair.js';
import { decodeText } from './source.js';

/** An input to try a program on, with its answer where that is known. */
export interface Probe {
  readonly input: string;
  readonly output?: string;
}

export interface Adapted extends Build {
  readonly adaptations: readonly Adaptation[];
}

const PROBE_SECONDS = 3;
const CRASHED = '\0';

const applyAll = (text: string, repairs: readonly Repair[]): string =>
  repairs.reduce((repaired, repair) => repair.apply(repaired), text);

const answerIn = (output: string): string => tokensOf(output).join(' ');

/** What the program answers to each probe, or undefined if it does not compile. */
async function behaviour(text: string, order: Order, probes: readonly Probe[]): Promise<string[] | undefined> {
  const built = await build(text, order).catch((error) =>
    error instanceof CompileError ? undefined : Promise.reject(error),
  );
  if (!built) return undefined;
  const runner = new Runner(order.host, built.program);
  const answers: string[] = [];
  try {
    for (const { input } of probes) {
      const ending = await runner.fresh({ input, cpuSeconds: PROBE_SECONDS });
      const { stop, stdout } = ending;
      // A crash for want of a file differs from a crash of the program's own.
      answers.push(endsWell(ending) ? answerIn(stdout) : CRASHED + stop + classify(ending, built.program).place);
      if (stop !== 'none') break;
    }
  } finally {
    runner.close();
  }
  return answers;
}

/** Drops each repair that the program can do without: its line may be guarded, as by `#ifndef ONLINE_JUDGE`. */
async function neededRepairs(
  text: string,
  proposed: Repair[],
  order: Order,
  probes: readonly Probe[],
): Promise<Repair[]> {
  const isRight = (answers: string[]): boolean =>
    probes.length > 0 && probes.every(({ output }, at) => output !== undefined && answers[at] === answerIn(output));
  let kept = proposed;
  let withAll: string[] | undefined | null = null;
  for (const repair of proposed.toReversed()) {
    const others = kept.filter((other) => other !== repair);
    const without = await behaviour(applyAll(text, others), order, probes);
    if (!without) continue;
    let needless =
      isRight(without) || (repair.onlyIfSilent && without.some((answer) => answer && !answer.startsWith(CRASHED)));
    if (!needless) {
      if (withAll === null) withAll = await behaviour(applyAll(text, kept), order, probes);
      needless = !withAll || withAll.join('\n') === without.join('\n');
    }
    if (needless) [kept, withAll] = [others, without];
  }
  return kept;
}

export function describeRepair(
  repair: Repair,
  before: string,
  { asksForSystem }: Pick<Native, 'asksForSystem'> = system.native,
): Adaptation {
  // Such a program opens the file here, and would not on a judge, which runs Linux.
  if (repair.code === 'local-file' && asksForSystem?.test(before))
    return { code: 'platform', message: `${repair.fault} on this system, and was run as on Linux` };
  const after = repair.apply(before).split('\n');
  const line = 1 + before.split('\n').findIndex((text, at) => text !== after[at]);
  return { code: repair.code, message: repair.fault, line };
}

/** As one unit, a program of several sources keeps its warm runner and its line numbers. */
export const unitOf = (text: string, companions: Companions | undefined): string =>
  text + (companions?.linked ?? []).map((name) => `\n#include "${name}"\n`).join('');

/** Builds a file as its author saved it, adapting the built copy no more than it needs. `onText` is told the final text early. */
export async function buildAsSaved(
  bytes: Buffer,
  order: Order,
  probes: () => Promise<readonly Probe[]>,
  onText?: (text: string) => void,
): Promise<Adapted> {
  const { text: own, changes } = decodeText(bytes);
  const text = unitOf(own, order.options?.companions);
  const proposed: Repair[] = [];
  const { options = {} } = order;
  const isKeptAsItIs = options.purpose === 'helper' || judgingFlagsOf(options);
  for (const repair of isKeptAsItIs ? [] : [ODD_SPACES, ...order.language.repairs]) {
    if (repair.code === 'local-file' && order.given?.files) continue;
    const before = applyAll(text, proposed);
    if (repair.apply(before) !== before) proposed.push(repair);
  }
  const repairs = proposed.length > 0 ? await neededRepairs(text, proposed, order, await probes()) : [];
  onText?.(applyAll(text, repairs));
  const built = await build(applyAll(text, repairs), order);
  const adaptations = [
    ...changes.map((message) => ({ code: 'encoding', message })),
    ...repairs.map((repair, at) => describeRepair(repair, applyAll(text, repairs.slice(0, at)))),
    ...built.compiled.adaptations,
  ];
  return { ...built, adaptations };
}

// From where a problem is defined to a plan with all its programs built.
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import type { Probe } from '../build/adapt.js';
import { MissingToolchain } from '../build/build.js';
import { languageOf, toolchainOf } from '../build/languages/index.js';
import { readUserFile } from '../build/source.js';
import { digest } from '../bundle.js';
import type { Allowance } from '../exec/program.js';
import { placesFrom } from '../format/schedule.js';
import { definedInputs } from '../inputs/defined.js';
import type { Origin, Sample } from '../model/problem.js';
import { TIME_MARGIN } from '../model/verdict.js';
import { loadDefinition } from './definitions.js';
import { type Layout, readLayout, readSamples, testlibFor } from './layout.js';
import type { ProblemPlan } from './plan.js';
import { type Preparation, Programs } from './programs.js';

const DEFAULT_ALLOWANCE: Allowance = { seconds: 2, megabytes: 256 };
/** On how many inputs a program is tried, to see whether it needs adapting. */
export const PROBES = 3;

/** What is known of a problem before any of its programs is built. */
export interface Outline {
  readonly name: string;
  readonly allowance: Allowance;
  readonly samples: readonly Sample[];
  plan(): Promise<ProblemPlan>;
}

async function definedOutline(name: string, preparation: Preparation): Promise<Outline> {
  const { generator, oracle, reference } = preparation.project.filesOf(name);
  if (!oracle && !reference) {
    throw new UserError(
      `${name} has no one to say what is right: write oracles/${name}.ts or solvers/${name}/reference.ts`,
    );
  }
  const { module, definition } = await loadDefinition(generator);
  const { timeLimit = DEFAULT_ALLOWANCE.seconds, memoryLimit = DEFAULT_ALLOWANCE.megabytes, checker } = definition;
  const allowance = { seconds: timeLimit, megabytes: memoryLimit };
  const samples = (definition.samples ?? []).map((sample, at) => ({ ...sample, name: `sample ${at + 1}` }));
  const plan = async (): Promise<ProblemPlan> => {
    const probes = async (): Promise<Probe[]> => {
      if (samples.length > 0) return samples.slice(0, PROBES);
      const drawn = await definedInputs(name, definition).draw('', 'small', placesFrom(0, PROBES));
      return drawn.flatMap((made) => (made ? [{ input: made.text }] : []));
    };
    const programs = new Programs(preparation, preparation.include, probes);
    const testlib =
      typeof checker === 'object' && 'testlib' in checker
        ? path.resolve(path.dirname(generator), checker.testlib)
        : undefined;
    const [oraclePlan, referencePlan, testlibChecker] = await Promise.all([
      oracle ? programs.solver(oracle, timeLimit) : undefined,
      reference ? programs.solver(reference, TIME_MARGIN * languageOf(reference).allow(allowance).seconds) : undefined,
      testlib ? programs.build(testlib, 'helper') : undefined,
    ]);
    const origin = { kind: 'registered', name } as const;
    const inputs = { kind: 'module', module } as const;
    return {
      name,
      title: definition.title,
      origin,
      allowance,
      samples,
      inputs,
      oracle: oraclePlan,
      reference: referencePlan,
      testlibChecker,
    };
  };
  return { name, allowance, samples, plan };
}

/** The first two right solutions that can run here. The second is a check on the first. */
async function runnable(solutions: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  for (const file of solutions) if (found.length < 2 && (await toolchainOf(languageOf(file)))) found.push(file);
  if (found.length === 0) throw new MissingToolchain(languageOf(solutions[0]));
  // A slow second opinion would set the pace of the whole search.
  return found.filter((file, at) => at === 0 || languageOf(file).sanitizable || !languageOf(found[0]).sanitizable);
}

function layoutOutline(name: string, origin: Origin, layout: Layout, preparation: Preparation): Outline {
  const { metadata, samples, validator, checker } = layout;
  const allowance = {
    seconds: metadata.timeLimitMs ? metadata.timeLimitMs / 1000 : DEFAULT_ALLOWANCE.seconds,
    megabytes: metadata.memoryLimitMb ?? DEFAULT_ALLOWANCE.megabytes,
  };
  const plan = async (): Promise<ProblemPlan> => {
    const include = [...preparation.include, ...('include' in origin ? origin.include : [])];
    const sources = [...layout.generators, ...layout.singles];
    const probes = async (): Promise<Probe[]> =>
      samples.length > 0 ? samples.slice(0, PROBES) : programs.printed(sources[0], placesFrom(1, PROBES));
    const programs: Programs = new Programs(preparation, include, probes, metadata.codes ?? {});
    const named = (files: string[]) =>
      Promise.all(
        files.map(async (file) => ({ name: path.basename(file), program: await programs.build(file, 'helper') })),
      );
    const secondsFor = (file: string): number =>
      origin.kind === 'classic' ? allowance.seconds : TIME_MARGIN * languageOf(file).allow(allowance).seconds;
    const isRecordable = validator !== undefined && testlibFor(validator, include) !== undefined;
    const [[oracle, reference], generators, singles, validating, recorder, testlibChecker] = await Promise.all([
      runnable(layout.solutions).then((files) =>
        Promise.all(files.map((file) => programs.solver(file, secondsFor(file)))),
      ),
      named(layout.generators),
      named(layout.singles),
      validator ? programs.build(validator, 'helper') : undefined,
      // It fails to build for a validator that uses rarer calls; the text then has to show the structure.
      isRecordable ? programs.build(validator, 'recorder').catch(() => undefined) : undefined,
      checker ? programs.build(checker, 'helper') : undefined,
    ]);
    const inputs = {
      kind: 'programs',
      generators,
      singles,
      sourcesHash: digest(...sources.map((file) => readUserFile(file, LIMITS.sourceBytes))).slice(0, 20),
      validator: validating,
      recorder,
      uncheckedEdits: preparation.uncheckedEdits,
    } as const;
    return { name, title: metadata.title, origin, allowance, samples, inputs, oracle, reference, testlibChecker };
  };
  return { name, allowance, samples, plan };
}

export async function outline(origin: Origin, preparation: Preparation): Promise<Outline> {
  if (origin.kind === 'folder')
    return layoutOutline(path.basename(origin.folder), origin, readLayout(origin.folder), preparation);
  if (origin.kind === 'classic') {
    const { generator, oracle, validator } = origin;
    const samples = origin.samples ? readSamples(origin.samples) : [];
    const layout = { metadata: {}, solutions: [oracle], generators: [generator], singles: [], validator, samples };
    return layoutOutline(`stress-${path.parse(generator).name}`, origin, layout, preparation);
  }
  const { generator } = preparation.project.filesOf(origin.name);
  return isFolder(generator)
    ? layoutOutline(origin.name, origin, readLayout(generator), preparation)
    : definedOutline(origin.name, preparation);
}

// From where a problem is defined to a plan with all its programs built.
import path from 'node:path';
import { buildAsSaved } from '../build/adapt.js';
import { MissingToolchain } from '../build/build.js';
import { type BuildOptions, CompileError } from '../build/language.js';
import { languageOf, toolchainOf } from '../build/languages/index.js';
import { decodeText, readUserFile } from '../build/source.js';
import { packagePath } from '../bundle.js';
import { UserError } from '../errors.js';
import { findTestlib, type Layout, readLayout, readSamples } from '../folder/layout.js';
import { TIME_MARGIN } from '../judge/verdict.js';
import { LIMITS } from '../limits.js';
import type { Origin, ProblemPlan, Sample, SolverPlan } from '../problem/plan.js';
import type { Allowance, Host, Program } from '../run/program.js';
import { isFolder } from '../store/files.js';
import { loadDefinition, loadSolverModule } from './definitions.js';
import { type Project, readSidecar } from './registry.js';

const DEFAULT_ALLOWANCE: Allowance = { seconds: 2, megabytes: 256 };
/** The problem's own programs are not on trial, so they get room. */
const ROOMY: Allowance = { seconds: 20, megabytes: 1024 };
const USES_TESTLIB = /^\s*#\s*include\s*[<"]testlib\.h[>"]/m;

export interface Preparation {
  readonly host: Host;
  readonly project: Project;
  readonly include: readonly string[];
  readonly fresh: boolean;
  readonly uncheckedEdits: boolean;
}

/** What is known of a problem before any of its programs is built. */
export interface Outline {
  readonly name: string;
  readonly allowance: Allowance;
  readonly samples: readonly Sample[];
  plan(): Promise<ProblemPlan>;
}

const textOf = (file: string): string => decodeText(readUserFile(file, LIMITS.sourceBytes)).text;

class Programs {
  constructor(
    private readonly preparation: Preparation,
    private readonly include: readonly string[],
    private readonly samples: readonly Sample[],
    private readonly tags: Readonly<Record<string, string>> = {},
  ) {}

  async build(file: string, role: 'solver' | 'helper' | 'recorder'): Promise<Program> {
    const { host, fresh } = this.preparation;
    const bytes = readUserFile(file, LIMITS.sourceBytes);
    const language = languageOf(file, this.tags[path.basename(file)] === 'pypy3' ? 'pypy' : readSidecar(file).language);
    const usesTestlib = USES_TESTLIB.test(decodeText(bytes).text);
    const testlib = usesTestlib ? findTestlib(path.dirname(file), this.include) : undefined;
    if (usesTestlib && !testlib) {
      throw new UserError(
        `${file} needs testlib.h, which is not in or above its folder. Give its folder with --include DIR.`,
      );
    }
    const front = role === 'recorder' ? [packagePath('harness/folder/recorder')] : [];
    const include = [...new Set([...front, ...(testlib ? [testlib] : []), ...this.include])];
    const options: BuildOptions = { include, purpose: role === 'solver' ? undefined : 'helper' };
    try {
      const { program } = await buildAsSaved(bytes, { host, language, allowance: ROOMY, options }, async () =>
        this.samples.slice(0, 3),
      );
      return fresh ? { ...program, warm: [] } : program;
    } catch (error) {
      throw error instanceof CompileError ? new UserError(`${file} does not compile:\n${error.message}`) : error;
    }
  }

  async solver(file: string, seconds: number): Promise<SolverPlan> {
    const name = path.basename(file);
    // A TypeScript file with no default export is a program like any other.
    if (file.endsWith('.ts') && /^\s*export\s+default\b|from\s+['"]banrye['"]/m.test(textOf(file))) {
      return { name, kind: 'module', module: await loadSolverModule(file) };
    }
    return { name, kind: 'program', program: await this.build(file, 'solver'), seconds };
  }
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
    const programs = new Programs(preparation, preparation.include, samples);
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
  if (metadata.isSpecialJudge && !checker) {
    throw new UserError(
      `${name} allows several answers (isSpecialJudge) but has no checker.cpp, so a right program could be accused`,
    );
  }
  const allowance = {
    seconds: metadata.timeLimitMs ? metadata.timeLimitMs / 1000 : DEFAULT_ALLOWANCE.seconds,
    megabytes: metadata.memoryLimitMb ?? DEFAULT_ALLOWANCE.megabytes,
  };
  const plan = async (): Promise<ProblemPlan> => {
    const include = [...preparation.include, ...('include' in origin ? origin.include : [])];
    const programs = new Programs(preparation, include, samples, metadata.codes ?? {});
    const named = (files: string[]) =>
      Promise.all(
        files.map(async (file) => ({ name: path.basename(file), program: await programs.build(file, 'helper') })),
      );
    const secondsFor = (file: string): number =>
      origin.kind === 'classic' ? allowance.seconds : TIME_MARGIN * languageOf(file).allow(allowance).seconds;
    const [[oracle, reference], generators, singles, validating, recorder, testlibChecker] = await Promise.all([
      runnable(layout.solutions).then((files) =>
        Promise.all(files.map((file) => programs.solver(file, secondsFor(file)))),
      ),
      named(layout.generators),
      named(layout.singles),
      validator ? programs.build(validator, 'helper') : undefined,
      // It fails to build for a validator that uses rarer calls; the text then has to show the structure.
      validator && USES_TESTLIB.test(textOf(validator))
        ? programs.build(validator, 'recorder').catch(() => undefined)
        : undefined,
      checker ? programs.build(checker, 'helper') : undefined,
    ]);
    const inputs = {
      kind: 'programs',
      generators,
      singles,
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

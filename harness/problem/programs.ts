// Builds a problem's own programs: its judges, generators, validator and checker.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { buildAsSaved, type Probe } from '../build/adapt.js';
import { type Companions, companionsOf } from '../build/companions.js';
import { type BuildOptions, CompileError } from '../build/language.js';
import { languageOf } from '../build/languages/index.js';
import { decodeText, readUserFile } from '../build/source.js';
import { digest, packagePath } from '../bundle.js';
import type { Allowance, Host, Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { placesFrom } from '../format/schedule.js';
import { definedInputs } from '../inputs/defined.js';
import { withSeed } from '../inputs/programs/generators.js';
import type { NamedProgram } from '../inputs/programs/plan.js';
import { USUAL_CONVENTION } from '../judge/program-checker.js';
import { withLastNewline } from '../model/case.js';
import type { Origin } from '../model/problem.js';
import { bundleUserFile, probesOf } from './definitions.js';
import {
  allowanceOf,
  type JudgeFile,
  PROBES,
  type ProblemDescription,
  problemNameOf,
  type ReaderContext,
  secondsFor,
} from './description.js';
import { testlibFor } from './layout.js';
import type { ProblemPlan, SolverPlan } from './plan.js';
import { readSidecar } from './registry.js';

/** These programs are not on trial, so they get room. */
const ROOMY: Allowance = { seconds: 20, megabytes: 1024 };

const PURPOSES = { solver: undefined, sanitized: 'sanitized', helper: 'helper', recorder: 'helper' } as const;

export interface Preparation extends ReaderContext {
  readonly host: Host;
  readonly include: readonly string[];
  readonly fresh: boolean;
  readonly uncheckedEdits: boolean;
  readonly patient: boolean;
}

class Programs {
  constructor(
    private readonly description: ProblemDescription,
    private readonly preparation: Preparation,
  ) {}

  async build(file: string, role: keyof typeof PURPOSES): Promise<Program> {
    const { host, fresh } = this.preparation;
    const bytes = readUserFile(file, LIMITS.sourceBytes);
    const language = languageOf(file, this.description.languages?.[path.basename(file)] ?? readSidecar(file).language);
    const testlib = testlibFor(file, this.preparation.include);
    const front = role === 'recorder' ? [packagePath('harness/inputs/programs/recorder')] : [];
    const include = [...new Set([...front, ...(testlib ? [testlib] : []), ...this.preparation.include])];
    const options: BuildOptions = {
      include,
      companions: this.companionsOf(file),
      purpose: PURPOSES[role],
      isLenient: true,
    };
    try {
      const { program } = await buildAsSaved(
        bytes,
        { host, language, allowance: ROOMY, outputBytes: this.description.outputBytes, options },
        () => this.probes(),
      );
      return fresh ? { ...program, warm: [] } : program;
    } catch (error) {
      throw error instanceof CompileError ? new UserError(`${file} does not compile:\n${error.message}`) : error;
    }
  }

  /** testlib.h is found in its own way, so that the recorder can stand in front of it. */
  private companionsOf(file: string): Companions {
    const companions = companionsOf(file, languageOf(file, readSidecar(file).language));
    return {
      ...companions,
      files: new Map([...companions.files].filter(([name]) => path.basename(name) !== 'testlib.h')),
    };
  }

  async solver(judge: JudgeFile): Promise<SolverPlan> {
    const { file, isBruteForce = false } = judge;
    const name = path.basename(file);
    const { text } = decodeText(readUserFile(file, LIMITS.sourceBytes));
    // A TypeScript file with no default export is a program like any other.
    if (!file.endsWith('.ts') || !/^\s*export\s+default\b|from\s+['"]banrye['"]/m.test(text)) {
      const language = languageOf(file, readSidecar(file).language);
      const seconds = secondsFor(judge, language, allowanceOf(this.description));
      const isChecked = isBruteForce && language.sanitizable;
      const [program, sanitized] = await Promise.all([
        this.build(file, 'solver'),
        // Some compilers come without their sanitizers.
        isChecked ? this.build(file, 'sanitized').catch(() => undefined) : undefined,
      ]);
      return { name, isBruteForce, kind: 'program', program, sanitized, seconds };
    }
    const module = await bundleUserFile(file);
    await this.preparation.inspect({ kind: 'solver', file, module });
    return { name, isBruteForce, kind: 'module', module };
  }

  async inputs(isPartial: boolean): Promise<ProblemPlan['inputs']> {
    const { inputs } = this.description;
    if (inputs.kind === 'module') return { kind: 'module', module: inputs.module };
    if (inputs.kind === 'notation') return inputs;
    const { include, uncheckedEdits } = this.preparation;
    const named = (files: readonly string[]): Promise<NamedProgram[]> =>
      Promise.all(
        files.map(async (file) => ({ name: path.basename(file), program: await this.build(file, 'helper') })),
      );
    const recordable =
      !isPartial && inputs.validator && testlibFor(inputs.validator, include) ? inputs.validator : undefined;
    const [generators, singles, validator, recorder] = await Promise.all([
      named(inputs.generators.slice(0, isPartial ? 1 : undefined)),
      named(isPartial ? [] : inputs.singles),
      inputs.validator ? this.build(inputs.validator, 'helper') : undefined,
      // It fails to build for a validator that uses rarer calls; the text then has to show the structure.
      recordable ? this.build(recordable, 'recorder').catch(() => undefined) : undefined,
    ]);
    const sources = [...inputs.generators, ...inputs.singles].flatMap((file) => [
      readUserFile(file, LIMITS.sourceBytes),
      ...this.companionsOf(file).files.values(),
    ]);
    const sourcesHash = digest(...sources).slice(0, 20);
    return {
      kind: 'programs',
      generators: inputs.generators.map((_, at) => generators.at(at)),
      singles,
      generatorArguments: inputs.generatorArguments ?? [],
      sourcesHash,
      validator,
      recorder,
      uncheckedEdits,
    };
  }

  /** Inputs that show whether a judge needs adapting, as one does that reads a local file. */
  private async probes(): Promise<readonly Probe[]> {
    const { samples, inputs } = this.description;
    if (samples.length > 0) return samples.slice(0, PROBES);
    if (inputs.kind === 'module') return inputs.probes;
    if (inputs.kind === 'notation') return probesOf(definedInputs('', { format: inputs.text }));
    const [generator] = [...inputs.generators, ...inputs.singles];
    const runner = new Runner(this.preparation.host, await this.build(generator, 'helper'));
    const probes: Probe[] = [];
    try {
      for (const seed of placesFrom(1, PROBES)) {
        const { stdout, stop } = await runner.fresh({
          input: '',
          cpuSeconds: ROOMY.seconds,
          arguments: withSeed(inputs.generatorArguments ?? [], seed),
        });
        if (stop !== 'none') break;
        probes.push({ input: withLastNewline(stdout) });
      }
    } finally {
      runner.close();
    }
    return probes;
  }
}

/** Whether a search can begin on fewer programs than the problem has. */
export const hasPartialPlan = ({ inputs }: ProblemDescription): boolean =>
  inputs.kind === 'programs' &&
  inputs.generators.length > 0 &&
  (inputs.validator !== undefined || inputs.generators.length + inputs.singles.length > 1);

export async function buildProblem(
  origin: Origin,
  description: ProblemDescription,
  preparation: Preparation,
  isPartial = false,
): Promise<ProblemPlan> {
  const include = [...preparation.include, ...('include' in origin ? origin.include : [])];
  const programs = new Programs(description, { ...preparation, include });
  const [inputs, oracle, moreOracles, reference, checker] = await Promise.all([
    programs.inputs(isPartial),
    description.oracle && programs.solver(description.oracle),
    Promise.all((description.moreOracles ?? []).map((each) => programs.solver(each))),
    description.reference && programs.solver(description.reference),
    description.checker ? programs.build(description.checker, 'helper') : undefined,
  ]);
  return {
    name: problemNameOf(origin),
    origin,
    samples: description.samples,
    inputs,
    oracle,
    moreOracles,
    reference,
    checker: checker && { program: checker, convention: description.checkerConvention ?? USUAL_CONVENTION },
    comparing: description.comparing,
    patient: preparation.patient,
    isPartial,
  };
}

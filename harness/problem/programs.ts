// Builds a problem's own programs: its judges, generators, validator and checker.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { writeAtomic } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { buildAsSaved, type Probe } from '../build/adapt.js';
import type { Build } from '../build/build.js';
import { type Companions, companionsOf } from '../build/companions.js';
import { courseWords } from '../build/course-flags.js';
import { signatureForOracle } from '../build/drivers/index.js';
import type { Language } from '../build/language.js';
import { type BuildOptions, CompileError } from '../build/language.js';
import { languageOf } from '../build/languages/index.js';
import { withGuardedShifts } from '../build/shifts.js';
import { decodeText, readData, readUserFile } from '../build/source.js';
import { digest, packagePath } from '../bundle.js';
import type { Allowance, Host, Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { system } from '../exec/system/index.js';
import { placesFrom } from '../format/schedule.js';
import { withMarkedComparisons } from '../inputs/calls/comparisons.js';
import { notationFromCalls } from '../inputs/calls/read.js';
import { generatedExamples } from '../inputs/programs/examples.js';
import { withSeed } from '../inputs/programs/generators.js';
import type { NamedProgram } from '../inputs/programs/plan.js';
import { withLastNewline } from '../model/case.js';
import type { Policy } from '../model/policy.js';
import type { Origin } from '../model/problem.js';
import { failedAssertionOf, withAssertionsOn } from './assertions.js';
import { bundleUserFile, probesOf } from './definitions.js';
import {
  allowanceOf,
  isInteractive,
  type JudgeFile,
  PROBES,
  type ProblemDescription,
  type ReaderContext,
  secondsFor,
} from './description.js';
import { testlibFor } from './layout.js';
import { givenTo } from './packages/icpc-included.js';
import type { InteractorPlan, ProblemPlan, SolverPlan } from './plan.js';
import { readSidecar } from './registry.js';

/** These programs are not on trial, so they get room. */
const ROOMY: Allowance = { seconds: 20, megabytes: 1024 };

/** The exit status with which ICPC's validators accept an input. */
const ICPC_LEGAL = 42;

const RECORDED_HEADERS = ['testlib.h', 'validator.h', 'validation.h'];

const PURPOSES = { solver: undefined, checked: 'checked', helper: 'helper', recorder: 'helper' } as const;

export interface Preparation extends ReaderContext {
  readonly host: Host;
  readonly include: readonly string[];
  readonly policy: Policy;
  /** Throws `UserError` if the problem's judges are not the user's own, and there is no sandbox for them. */
  admit(origin: Origin): Promise<void>;
}

export class Programs {
  constructor(
    readonly description: ProblemDescription,
    readonly preparation: Preparation,
  ) {}

  async build(file: string, role: keyof typeof PURPOSES): Promise<Program> {
    return (await this.compile(file, role)).program;
  }

  async interactor(file: string): Promise<InteractorPlan> {
    const { icpcValidator } = this.description;
    const { program, compiled } = await this.compile(file, 'helper');
    const companions = [...this.companionsOf(file).files].map(([name, bytes]) => [
      path.join(compiled.companionsAt ?? '.', name),
      bytes.toString(),
    ]);
    const files = { ...Object.fromEntries(companions), [compiled.file]: compiled.text };
    const flags = icpcValidator?.file === file ? icpcValidator.flags : undefined;
    const words = flags ? ['input', 'answer', './', ...flags] : ['input', 'result', 'answer'];
    return {
      kind: 'program',
      program,
      icpcFlags: flags,
      standalone: { files, shell: `${compiled.shell} ${system.shell.line([{ words }])}` },
    };
  }

  async validator(file: string): Promise<Program> {
    const program = withAssertionsOn(await this.build(file, 'helper'), this.languageOf(file).id);
    return { ...program, otherOkStatus: ICPC_LEGAL };
  }

  async checker(file: string): Promise<Program> {
    const program = await this.build(file, 'helper');
    const { icpcValidator, moreCheckers = [] } = this.description;
    return icpcValidator && [icpcValidator.file, ...moreCheckers].includes(file) ? { ...program, warm: [] } : program;
  }

  private async compile(
    file: string,
    role: keyof typeof PURPOSES,
    bytes: Buffer = readUserFile(file, LIMITS.sourceBytes),
  ): Promise<Build> {
    const { host, policy } = this.preparation;
    const { signature } = this.description;
    const language = this.languageOf(file);
    const testlib = testlibFor(file, this.preparation.include);
    const front = role === 'recorder' ? [packagePath('harness/inputs/programs/recorder')] : [];
    const include = [...new Set([...front, ...(testlib ? [testlib] : []), ...this.preparation.include])];
    const options: BuildOptions = {
      include,
      companions: this.companionsOf(file, role === 'recorder'),
      purpose: PURPOSES[role],
      isLenient: true,
      course: role === 'solver' || role === 'checked' ? courseWords(this.description.flags, language.id) : undefined,
      signature:
        signature && (role === 'solver' || role === 'checked')
          ? signatureForOracle(decodeText(bytes).text, language, signature)
          : undefined,
    };
    const given = role === 'solver' ? givenTo(language, this.description.contents) : undefined;
    try {
      const built = await buildAsSaved(
        bytes,
        { host, language, allowance: ROOMY, outputBytes: this.description.outputBytes, options, given },
        () => this.probes(),
      );
      return policy.runner === 'fresh' ? { ...built, program: { ...built.program, warm: [] } } : built;
    } catch (error) {
      throw error instanceof CompileError ? new UserError(`${file} does not compile:\n${error.message}`) : error;
    }
  }

  languageOf(file: string): Language {
    return languageOf(file, this.description.languages?.[file] ?? readSidecar(file).language);
  }

  /** testlib.h is found in its own way. So are its like for the recorder, which stands in front of them. */
  private companionsOf(file: string, isRecorded = false): Companions {
    const language = this.languageOf(file);
    const companions = companionsOf(file, language);
    const replaced = isRecorded ? RECORDED_HEADERS : language.sanitizable ? ['testlib.h'] : [];
    return {
      ...companions,
      files: new Map([...companions.files].filter(([name]) => !replaced.includes(path.basename(name)))),
    };
  }

  /** Undefined for a validator whose calls the recorder does not know. The text then has to show the structure. */
  async recorder(file: string): Promise<Program | undefined> {
    const text = readData(file, LIMITS.sourceBytes);
    if (!this.languageOf(file).sanitizable || !RECORDED_HEADERS.some((header) => text.includes(header)))
      return undefined;
    // A mark may not compile, as where a side is a brace list.
    for (const copy of new Set([withMarkedComparisons(text), text])) {
      const built = await this.compile(file, 'recorder', Buffer.from(copy)).catch(() => undefined);
      if (built) return built.program;
    }
    return undefined;
  }

  async solver(judge: JudgeFile): Promise<SolverPlan> {
    const { file, isBruteForce = false } = judge;
    const name = path.basename(file);
    const { text } = decodeText(readUserFile(file, LIMITS.sourceBytes));
    const language = this.languageOf(file);
    // An accepted solution or a reference is no authority on legality, and its failed assertion is its own fault.
    const assertion = isBruteForce
      ? failedAssertionOf(language.id, [text, ...[...this.companionsOf(file).files.values()].map(String)])
      : undefined;
    const facts = { name, isBruteForce, assertion };
    // A TypeScript file with no default export is a program like any other.
    if (!file.endsWith('.ts') || !/^\s*export\s+default\b|from\s+['"]banrye['"]/m.test(text)) {
      const seconds = secondsFor(judge, language, allowanceOf(this.description));
      const isChecked = !judge.isAccepted && !isInteractive(this.description);
      const [program, checked] = await Promise.all([
        this.build(file, 'solver'),
        isChecked ? this.checkedCopy(file, text) : undefined,
      ]);
      return {
        ...facts,
        kind: 'program',
        program: assertion ? withAssertionsOn(program, language.id) : program,
        checked,
        seconds,
      };
    }
    const module = await bundleUserFile(file);
    await this.preparation.inspect({ kind: 'solver', file, module });
    if (withGuardedShifts(text, 'typescript') === text) return { ...facts, kind: 'module', module };
    const checked = path.join(this.preparation.host.scratch, `checked-${path.basename(module)}`);
    writeAtomic(checked, withGuardedShifts(readFileSync(module, 'utf8'), 'javascript'));
    return { ...facts, kind: 'module', module, checked };
  }

  /** Undefined if there is nothing to check. A guard may not compile, and some compilers have no sanitizers. */
  private async checkedCopy(file: string, text: string): Promise<Program | undefined> {
    const { id, sanitizable } = this.languageOf(file);
    for (const copy of new Set([withGuardedShifts(text, id), text])) {
      if (copy === text && !sanitizable) break;
      const built = await this.compile(file, sanitizable ? 'checked' : 'solver', Buffer.from(copy)).catch(
        () => undefined,
      );
      if (built) return built.program;
    }
    return undefined;
  }

  async inputs(
    inputs: Exclude<ProblemDescription['inputs'], { kind: 'validators' }>,
    isPartial: boolean,
  ): Promise<ProblemPlan['inputs']> {
    if (inputs.kind === 'module') return { kind: 'module', module: inputs.module };
    if (inputs.kind === 'notation') return inputs;
    const uncheckedEdits = this.preparation.policy.edits === 'unchecked';
    const named = (files: readonly string[]): Promise<NamedProgram[]> =>
      Promise.all(
        files.map(async (file) => ({ name: path.basename(file), program: await this.build(file, 'helper') })),
      );

    const [generators, singles, validator, built] = await Promise.all([
      named(inputs.generators.slice(0, isPartial ? 1 : undefined)),
      named(isPartial ? [] : inputs.singles),
      inputs.validator ? this.validator(inputs.validator) : undefined,
      inputs.validator && !isPartial ? this.recorder(inputs.validator) : undefined,
    ]);
    const sources = [...inputs.generators, ...inputs.singles].flatMap((file) => [
      readUserFile(file, LIMITS.sourceBytes),
      ...this.companionsOf(file).files.values(),
    ]);
    // Git may change the line ends at a checkout. The hash of the bytes as they are is the one that older findings have.
    const plain = sources.map((bytes) => Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
    const sourcesHash = [...new Set([plain, sources].map((each) => digest(...each).slice(0, 20)))].join(' ');
    const { generatorArguments = [] } = inputs;
    const { host } = this.preparation;
    const recorder = built && { ...built, otherOkStatus: ICPC_LEGAL };
    const samples = this.description.samples.map(({ input }) => input);
    const notation =
      recorder &&
      (await notationFromCalls(
        {
          recorder,
          source: readData(inputs.validator as string, LIMITS.sourceBytes),
          validators: [{ name: 'the validator', kind: 'program', program: validator as Program }],
          examplesKey: digest(sourcesHash, ...generatorArguments, ...samples),
          examples: async () => [...samples, ...(await generatedExamples(host, generators, generatorArguments))],
        },
        host,
      ));
    return {
      kind: 'programs',
      generators: inputs.generators.map((_, at) => generators.at(at)),
      singles,
      generatorArguments,
      sourcesHash,
      validator,
      recorder,
      notation,
      uncheckedEdits,
    };
  }

  /** Inputs that show whether a judge needs adapting, as one does that reads a local file. */
  async probes(): Promise<readonly Probe[]> {
    const { samples, inputs, signature } = this.description;
    if (samples.length > 0) return samples.slice(0, PROBES);
    if (inputs.kind === 'module') return inputs.probes;
    if (inputs.kind === 'notation') return probesOf('', { format: inputs.text }, signature);
    if (inputs.kind === 'validators') return [];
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

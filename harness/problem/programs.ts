// Builds a problem's own programs: its judges, generators, validator and checker.
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { buildAsSaved, type Probe } from '../build/adapt.js';
import { type BuildOptions, CompileError } from '../build/language.js';
import { languageOf } from '../build/languages/index.js';
import { decodeText, readUserFile } from '../build/source.js';
import { packagePath } from '../bundle.js';
import type { Allowance, Host, Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { loadSolverModule } from './definitions.js';
import { testlibFor } from './layout.js';
import type { SolverPlan } from './plan.js';
import { type Project, readSidecar } from './registry.js';

/** These programs are not on trial, so they get room. */
const ROOMY: Allowance = { seconds: 20, megabytes: 1024 };

export interface Preparation {
  readonly host: Host;
  readonly project: Project;
  readonly include: readonly string[];
  readonly fresh: boolean;
  readonly uncheckedEdits: boolean;
}

export class Programs {
  /** `probes` show whether a judge needs adapting, as one does that reads a local file. */
  constructor(
    private readonly preparation: Preparation,
    private readonly include: readonly string[],
    private readonly probes: () => Promise<readonly Probe[]>,
    private readonly tags: Readonly<Record<string, string>> = {},
  ) {}

  async build(file: string, role: 'solver' | 'helper' | 'recorder'): Promise<Program> {
    const { host, fresh } = this.preparation;
    const bytes = readUserFile(file, LIMITS.sourceBytes);
    const language = languageOf(file, this.tags[path.basename(file)] === 'pypy3' ? 'pypy' : readSidecar(file).language);
    const testlib = testlibFor(file, this.include);
    const front = role === 'recorder' ? [packagePath('harness/inputs/programs/recorder')] : [];
    const include = [...new Set([...front, ...(testlib ? [testlib] : []), ...this.include])];
    const options: BuildOptions = { include, purpose: role === 'solver' ? undefined : 'helper' };
    try {
      const { program } = await buildAsSaved(bytes, { host, language, allowance: ROOMY, options }, this.probes);
      return fresh ? { ...program, warm: [] } : program;
    } catch (error) {
      throw error instanceof CompileError ? new UserError(`${file} does not compile:\n${error.message}`) : error;
    }
  }

  async solver(file: string, seconds: number): Promise<SolverPlan> {
    const name = path.basename(file);
    const { text } = decodeText(readUserFile(file, LIMITS.sourceBytes));
    // A TypeScript file with no default export is a program like any other.
    if (file.endsWith('.ts') && /^\s*export\s+default\b|from\s+['"]banrye['"]/m.test(text)) {
      return { name, kind: 'module', module: await loadSolverModule(file) };
    }
    return { name, kind: 'program', program: await this.build(file, 'solver'), seconds };
  }

  /** What a generator prints for each seed. */
  async printed(file: string, seeds: readonly number[]): Promise<Probe[]> {
    const runner = new Runner(this.preparation.host, await this.build(file, 'helper'));
    const probes: Probe[] = [];
    try {
      for (const seed of seeds) {
        const { stdout } = await runner.fresh({ input: '', cpuSeconds: ROOMY.seconds, arguments: [String(seed)] });
        probes.push({ input: stdout });
      }
    } finally {
      runner.close();
    }
    return probes;
  }
}

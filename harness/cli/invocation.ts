import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder, isWithin, slashed } from '../base/files.js';
import { INTERRUPT_MESSAGE, STOP_SIGNALS } from '../base/pipes.js';
import type { SandboxChoice } from '../build/host.js';
import { commandId } from '../build/languages/command.js';
import { shellQuote } from '../build/tools.js';
import { cacheFolder, digest, packagePath } from '../bundle.js';
import { Session } from '../engine/session.js';
import { system } from '../exec/system/index.js';
import { Reports } from '../findings/store.js';
import { libraryAround } from '../library/store.js';
import type { Finding } from '../model/finding.js';
import { POLICIES, type Policy } from '../model/policy.js';
import { Project } from '../problem/registry.js';
import { ProgressView } from '../report/progress.js';
import { Terminal } from '../report/terminal.js';
import { requireSandboxFor } from '../submissions/sandbox.js';
import type { CommonOptions } from './options.js';
import { HERE, isNpmScript, typedWords } from './typed.js';

export const EXIT = { ok: 0, failed: 1, unusable: 2, interrupted: 130 } as const;

/** What a command comes to. */
export interface CommandResult {
  readonly status: number;
  readonly json: object;
  readonly lines: readonly string[];
  /** Goes with status 2 when there are results to show as well. */
  readonly error?: string;
}

const CHECKOUT = system.files.spelled(path.resolve(packagePath()));

function projectRoot(): string {
  const folder = system.files.spelled(process.cwd());
  return isWithin(CHECKOUT, folder) && existsSync(packagePath('tsconfig.json')) ? CHECKOUT : folder;
}

/** One use of the command line: where it is, what it prints to, and whether it has been interrupted. */
export class Invocation {
  /** The folder of the user's shell. */
  readonly here: string = HERE;
  /** What was typed, from the command's name on. */
  readonly words: readonly string[] = typedWords();
  readonly project: Project = new Project(projectRoot());
  readonly reports: Reports;
  // In a pipe `isTTY` is undefined, which the colour library would take for "decide yourself".
  readonly terminal: Terminal = new Terminal(process.stdout.isTTY === true, this.here);
  readonly progress: ProgressView;
  readonly interrupt: AbortSignal;

  constructor(private readonly options: CommonOptions) {
    this.reports = new Reports(
      options.reports === undefined ? path.join(this.project.root, 'reports') : this.resolve(options.reports),
    );
    const enclosing = this.project.enclosingPackage ?? libraryAround(this.reports.root);
    if (enclosing && !existsSync(this.reports.root)) this.reports = this.reportsOutside(enclosing);
    if (existsSync(this.reports.root) && !isFolder(this.reports.root))
      throw new UserError(`${this.reports.root} is a file, not a folder for reports`);
    this.progress = new ProgressView(options.json ? undefined : process.stdout, this.terminal);
    const controller = new AbortController();
    this.interrupt = controller.signal;
    for (const signal of STOP_SIGNALS) process.on(signal, () => controller.abort());
    process.on('message', (message) => message === INTERRUPT_MESSAGE && controller.abort());
  }

  /** A setter's package or a library is never changed, so the usual folder of reports moves to the cache if it would be in one. */
  reportsOutside(folder: string): Reports {
    return this.options.reports === undefined && isWithin(folder, this.reports.root)
      ? new Reports(cacheFolder(path.join('reports', digest(folder).slice(0, 12))))
      : this.reports;
  }

  /** Refuses to run a class's code unconfined. A finding stands for the file that it accuses. */
  requireSandboxFor(programs: readonly (string | Finding)[]): Promise<void> {
    const fileOf = ({ record }: Finding): string =>
      record.checked?.file ?? path.join(this.project.solversFolder(record.problem), record.candidate);
    return requireSandboxFor(
      programs.map((each) => (typeof each === 'string' ? each : fileOf(each))),
      this.options.sandbox,
    );
  }

  resolve(file: string): string {
    return system.files.spelled(path.resolve(this.here, file));
  }

  /** The words, with each pattern of paths replaced by what it matches. */
  expanded(words: readonly string[]): string[] {
    return words.flatMap((word) => system.shell.expanded(word, this.here));
  }

  /** The language that the flags declare for a file, if they do. */
  languageOf(file: string, { language, command }: { language?: string; command?: string }): string | undefined {
    return command === undefined ? language : commandId(command, file, this.here);
  }

  /** The folders of --include. */
  get include(): string[] {
    return (this.options.include ?? []).map((given) => {
      if (!isFolder(this.resolve(given))) throw new UserError(`--include: there is no folder ${given}`);
      return this.resolve(given);
    });
  }

  /** How the user would type a command here. */
  command(name: 'fuzz' | 'check' | 'add', words: string): string {
    const isInCheckout = this.project.root === CHECKOUT;
    if (isInCheckout && !system.shell.passesNpmWords) return `${this.directCommand} ${name} ${words}`;
    return isInCheckout && isNpmScript ? `npm run ${name} -- ${words}` : `banrye ${name} ${words}`;
  }

  /** Starts banrye with nothing in between that could change its words. */
  get directCommand(): string {
    return `node ${shellQuote(slashed(path.relative(this.here, packagePath('harness/banrye.js'))))}`;
  }

  say(line: string): void {
    if (!this.options.json) process.stdout.write(`${line}\n`);
  }

  withSession<T>(work: (session: Session) => Promise<T>, policy?: Policy, sandbox?: SandboxChoice): Promise<T> {
    return this.withSessionOnDemand(async (start) => work(await start()), policy, sandbox);
  }

  /** For work that may need no workers. */
  async withSessionOnDemand<T>(
    work: (start: () => Promise<Session>) => Promise<T>,
    policy: Policy = POLICIES.check,
    sandbox = this.options.sandbox,
  ): Promise<T> {
    let session: Session | undefined;
    const start = async (): Promise<Session> => {
      session ??= await Session.start(
        {
          jobs: this.options.jobs,
          sandbox,
          policy: { ...policy, runner: this.options.runner === 'fresh' ? 'fresh' : policy.runner },
          project: this.project,
          include: this.include,
        },
        this.progress.notice,
      );
      return session;
    };
    try {
      return await work(start);
    } finally {
      this.progress.end();
      await session?.close();
    }
  }

  /** Says something beside an output that a script may take. */
  aside(line: string): void {
    if (!this.options.json) process.stderr.write(`${line}\n`);
  }
}

import { UserError } from '../base/errors.js';
import type { Allowance, CrashPatterns, Program } from '../exec/program.js';
import type { Signature } from '../model/signature.js';
import type { Companions, Reference } from './companions.js';
import type { BuildFolder } from './folder.js';
import type { Repair } from './repair.js';

export interface Toolchain {
  /** The words that start its main tool, resolved past any version manager's shim. */
  readonly command: readonly string[];
  /** The words that the user types for it, where those differ from machine to machine. */
  readonly typed?: readonly string[];
  readonly version: string;
  /** The folders that it is installed in. */
  readonly roots: readonly string[];
  /** Where the user's own settings make it look for headers or modules. */
  readonly searchPath?: readonly string[];
  /** Whether it builds machine code, with tools that are called as `system.native` says. */
  readonly isNative?: boolean;
}

export interface BuildOptions {
  /**
   * A `checked` build has the sanitizers too, and a fresh run of it goes on past their reports. For a `helper` (a
   * generator, validator or checker) and for `edits` (a source with many edits in it), a quick build matters most.
   * `wide` and `filled` are the copies of those names in copies/copies.ts, and `counting` is that of counting/index.ts.
   */
  readonly purpose?: 'sanitized' | 'checked' | 'helper' | 'edits' | 'wide' | 'filled' | 'counting';
  /** Folders with headers or modules. */
  readonly include?: readonly string[];
  readonly companions?: Companions;
  /** For a problem's own programs, which no judge will compile. */
  readonly isLenient?: boolean;
  /** The problem's function. The source then gets a driver, unless it reads its own input. */
  readonly signature?: Signature;
  /** For `edits`, the source that the edits were made in. */
  readonly schemaOf?: string;
  /** For Java, the copy to build in the source's place. */
  readonly rewrite?: 'wide' | 'reporting' | 'counting';
  /** The one standard to try, where an earlier build has found it. */
  readonly standard?: string;
  /** The flags of the course's compiler. A build that is not judged takes only those that change a program's meaning. */
  readonly course?: readonly string[];
}

/** The course's flags, if this is the build that they judge. */
export const judgingFlagsOf = ({ course, purpose, isLenient, rewrite }: BuildOptions): readonly string[] | undefined =>
  purpose || isLenient || rewrite ? undefined : course;

/** Something done to the built copy. With a `line`, a judge would reject the file as it stands. */
export interface Adaptation {
  readonly code: string;
  readonly message: string;
  readonly line?: number;
}

/** What a build leaves in its folder. It is cached as JSON. */
export interface Compiled {
  /** The name and text of the source that was built. */
  readonly file: string;
  readonly text: string;
  /** The source as it was given, where `text` spells it otherwise for this system. */
  readonly given?: string;
  readonly flags: readonly string[];
  readonly adaptations: readonly Adaptation[];
  /** What to start: a binary, a script or a class. */
  readonly entry: string;
  /** What the warm runner needs, if there is one. */
  readonly warm?: string;
  /** The folder of the build in which its companions lie. */
  readonly companionsAt?: string;
  /** A plain shell command that builds `file` and runs it. */
  readonly shell: string;
}

export type Launch = Pick<Program, 'command' | 'environment'> &
  Partial<Pick<Program, 'warm' | 'residentMegabytes' | 'readable' | 'startsIn'>>;

export interface Language {
  readonly id: string;
  readonly title: string;
  readonly extensions: readonly string[];
  /** One line on how to install its toolchain. */
  readonly install: string;
  /** What its users are told once in a run. */
  readonly notice?: string;
  readonly repairs: readonly Repair[];
  readonly crash: CrashPatterns;
  readonly sanitizable?: boolean;
  /** The id of a language that runs the same source faster, and that judges offer too. */
  readonly faster?: string;
  /** The other files that a text may need. Their names must match `companionName`, or else they must lie beside it. */
  readonly references?: (text: string, file: string) => Reference[];
  readonly companionName?: RegExp;
  /** What judges allow this language, given what they allow C++. */
  allow(base: Allowance): Allowance;
  find(): Promise<Toolchain | undefined>;
  /** Throws `CompileError` for a source that does not compile. */
  compile(text: string, buildFolder: BuildFolder, options: BuildOptions): Promise<Compiled>;
  /** Compiles a function with no driver, under these flags alone. Throws `CompileError` if they refuse it. */
  compileAlone?(text: string, flags: readonly string[], buildFolder: BuildFolder, options: BuildOptions): Promise<void>;
  launch(compiled: Compiled, folder: string, toolchain: Toolchain, allowance: Allowance, options: BuildOptions): Launch;
}

export class CompileError extends Error {
  constructor(
    message: string,
    /** The compiler was stopped at a limit, so trying other flags is pointless. */
    readonly ranAway = false,
    /** All that the compiler printed, of which the message is the start. */
    readonly whole: string = message,
  ) {
    super(message);
  }
}

/** This machine's toolchain cannot build a program that a judge's may. `reason` is a whole sentence. */
export class UnfitToolchain extends CompileError {
  constructor(
    readonly reason: string,
    refusal?: CompileError,
  ) {
    super(refusal?.message ?? reason, false, refusal?.whole);
  }
}

/** Something outside banrye ended a compiler, or kept it from starting. That says nothing about the source. */
export class CompilerInterrupted extends UserError {
  constructor(
    tool: string,
    readonly printed: string,
  ) {
    const cause = `${tool} was killed from outside, or could not start. The machine may be short of memory.`;
    super(`${cause}\n${printed}`.trim());
  }
}

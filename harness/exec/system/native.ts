/** What is known of a C or C++ compiler. */
export interface CompilerFacts {
  /** Undefined for clang. */
  readonly gccMajor?: number;
  readonly pointerBits: number;
}

/** Something that a judge has and this system lacks. */
export interface Lack {
  readonly pattern: RegExp;
  /** A whole sentence. `$&` stands for what the pattern matched. */
  readonly reason: string;
}

/** How the C library here differs from a judge's, and what makes up for that; see build/respelling/. */
export interface CLibrary {
  /** The folder with `library.c`, which every program is linked with, `added.h` and `include`. */
  readonly folder: string;
  readonly linkFlags: readonly string[];
  /** Signs that a source would not behave the same without the library. */
  readonly neededBy: RegExp;
  /** The names that `added.h` declares, each with `banrye_` in front. */
  readonly added: readonly string[];
  /** Names that have another spelling here, and that spelling. */
  readonly renamed: Readonly<Record<string, string>>;
  /** The names and headers that only this library has. */
  readonly ownNames: RegExp;
  readonly ownHeaders: RegExp;
  /** Finds the names that some header takes here, and that a program may choose for itself on a judge. */
  readonly clashingNames: RegExp;
  /** The macros that are defined only here. */
  readonly ownMacros: RegExp;
}

export interface ToolCall {
  readonly command: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
}

/** How building and running C, C++, Rust and Go here differs from a judge, which runs Linux on x86-64. */
export interface Native {
  /** The end of an executable's name. */
  readonly suffix: string;
  readonly longBits: 32 | 64;
  readonly hasSanitizers: boolean;
  /** What a user of C or C++ is told once in a run. */
  readonly notice?: string;
  /** Lists of flags for C and C++. The first flag of each list that the compiler takes is used. */
  readonly triedFlags: readonly (readonly string[])[];
  compileFlags(compiler: CompilerFacts): readonly string[];
  /** They give a program a judge's stack, and are used if the linker takes them. */
  linkFlags(compiler: CompilerFacts): readonly string[];
  /** The same for each linker that rustc may use. The first that it takes is used. */
  readonly rustLinkFlags: readonly (readonly string[])[];
  /** What follows the objects when this source is linked. */
  libraries(source: string): readonly string[];
  /** How a compiler is called so that it finds its files, when it works in `folder`. */
  toolCall(command: readonly string[], folder: string): ToolCall;
  /** The environment of every C and C++ program. */
  readonly environment?: Readonly<Record<string, string>>;
  /** The environment in which the library fills the memory that it hands out. */
  readonly filledHeap: Readonly<Record<string, string>>;
  readonly library?: CLibrary;
  /** Calls that open a judge's standard streams by name, and what does that here. */
  readonly streamCalls?: Readonly<Record<'rust' | 'go', readonly (readonly [RegExp, string])[]>>;
  /** Code that builds here, and then does something else than on a judge. By the language's id. */
  readonly lacksInSource?: Readonly<Partial<Record<string, Lack>>>;
  /** Compile errors that a judge would not give. */
  readonly lacksInMessage: readonly Lack[];
  /** What to say beside a failure of C or C++ that this machine's arithmetic may have caused. */
  readonly doubtfulArithmetic?: Lack;
  /** How a program in any language asks for its system, if the answer is not a judge's. */
  readonly asksForSystem?: RegExp;
}

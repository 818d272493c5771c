import type { Program } from '../../exec/program.js';

export interface NamedProgram {
  readonly name: string;
  readonly program: Program;
}

export interface ProgramInputsPlan {
  readonly kind: 'programs';
  /** In a partial plan some are not built yet, and their cases are passed over. */
  readonly generators: readonly (NamedProgram | undefined)[];
  /** `{seed}` stands for the seed. Without it, the seed comes first. */
  readonly generatorArguments: readonly string[];
  /** Each prints one fixed input. */
  readonly singles: readonly NamedProgram[];
  /** Changes when the source of a generator or a single does. */
  readonly sourcesHash: string;
  readonly validator?: Program;
  /** Legal inputs to learn from, besides the samples. */
  readonly examples?: readonly string[];
  /** The validator built on our own header, which records and replays its calls. */
  readonly recorder?: Program;
  /** The format that the validator's calls show. Its draws are put to the validator like any others. */
  readonly notation?: string;
  /** Whether to edit inputs although nothing can check them. */
  readonly uncheckedEdits: boolean;
}

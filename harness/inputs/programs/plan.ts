import type { Program } from '../../exec/program.js';

export interface ProgramInputsPlan {
  readonly kind: 'programs';
  /** Each takes a seed as its first argument. */
  readonly generators: readonly { name: string; program: Program }[];
  /** Each prints one fixed input. */
  readonly singles: readonly { name: string; program: Program }[];
  /** Changes when the source of a generator or a single does. */
  readonly sourcesHash: string;
  readonly validator?: Program;
  /** The validator built on our own header, which records and replays its calls. */
  readonly recorder?: Program;
  /** Whether to edit inputs although nothing can check them. */
  readonly uncheckedEdits: boolean;
}

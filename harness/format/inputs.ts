import type { Case } from '../model/case.js';
import type { FieldRanges } from './coverage.js';
import type { Lane } from './schedule.js';
import type { Edit, Tape } from './tape.js';

/** Turns inputs into tapes and edits into inputs. Whatever `write` returns is legal. */
export interface Editor {
  read(text: string): Promise<Tape | undefined>;
  write(edits: readonly Edit[]): Promise<(Case | undefined)[]>;
}

/** Where a problem's cases come from: a format, an `Arbitrary`, or a folder's programs. */
export interface Inputs {
  /** The cases at these places of a lane. A source may have none for some places. */
  draw(seed: string, lane: Lane, places: readonly number[], ranges?: FieldRanges): Promise<(Case | undefined)[]>;
  /** The last word on a text. Throws `IllegalInput`. */
  accept(text: string): Promise<Case>;
  readonly editor?: Editor;
  /** For inputs with no editor but a way to shrink of their own. */
  simpler?(start: Case): Iterable<Case>;
  /** One line for a finding. `index` is that of the case which failed first, if it was a drawn one. */
  remark?(input: Case, index?: number): string | undefined;
}

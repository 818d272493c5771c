import type { Selection } from '../engine/enter.js';
import type { Session } from '../engine/session.js';
import type { Reports } from '../findings/store.js';
import type { Candidate } from '../problem/candidate.js';
import type { ClassicFlags } from '../problem/classic-origin.js';

/** What it takes to settle a problem from the command line. */
export interface Settling extends Pick<Selection, 'input'> {
  /** Starts the workers, unless they are there. A statement alone needs none. */
  session(): Promise<Session>;
  readonly reports: Reports;
  readonly candidate?: Candidate;
  readonly flags: ClassicFlags;
  notice(message: string): void;
}

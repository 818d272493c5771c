import type { Finding } from './finding.js';

/** What the engine says as a run goes on. */
export type RunEvent =
  | { readonly type: 'notice'; readonly message: string }
  | { readonly type: 'building'; readonly left: number }
  | { readonly type: 'found'; readonly finding: Finding }
  | {
      readonly type: 'tick';
      readonly cases: number;
      readonly seconds: number;
      readonly secondsLeft: number;
      readonly shrinking: number;
    };

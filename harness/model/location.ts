import { z } from 'zod';
import { VERDICTS } from './verdict.js';

const edit = z.object({ line: z.number(), before: z.string(), after: z.string() });

/** Where a finding's mistake is likely to be. */
export const locationSchema = z.object({
  /** The hash of the candidate whose lines these are. */
  candidateHash: z.string(),
  /** At most five, the likeliest first. */
  lines: z.array(z.number()),
  /** It passed the samples, the saved inputs and so many `cases` of a new search. */
  edit: edit.extend({ cases: z.number(), largeCases: z.number() }).nullable(),
  /** It mends this counterexample, and the program still fails on `next`, as it did before. */
  partialEdit: edit
    .extend({
      next: z.object({ verdict: z.enum(VERDICTS), input: z.string(), expected: z.string(), actual: z.string() }),
    })
    .optional(),
  /** Why fewer edits were tried than might be. */
  caveat: z.string().optional(),
});
export type FaultLocation = z.infer<typeof locationSchema>;

export const PATCH_FILE = 'edit.patch';

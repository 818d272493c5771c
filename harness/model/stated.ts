// What a problem has taken from its statement. It is stored whole, so a finding replays without the statement's file.

import * as z from 'zod';

export const statedSchema = z.object({
  /** Where a later check reads the statement again. */
  file: z.string().optional(),
  /** What messages call the statement. */
  name: z.string(),
  hash: z.string(),
  samples: z.array(z.object({ name: z.string(), input: z.string(), output: z.string().optional() })),
  judging: z.object({
    seconds: z.number().optional(),
    megabytes: z.number().optional(),
    tolerance: z.number().optional(),
    ignoreCase: z.boolean().optional(),
    manyAnswers: z.string().optional(),
    isInteractive: z.boolean().optional(),
    anyOrder: z.boolean().optional(),
  }),
  /** The sentences that may limit the input, and were not understood. None count where the user states the format. */
  unread: z.array(z.string()),
  /** Present if the problem's format was read from the statement, which gave no bounds for the `guessed` fields. */
  reading: z.object({ guessed: z.array(z.string()) }).optional(),
});

export type Stated = z.infer<typeof statedSchema>;

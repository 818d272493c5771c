// What `add` notes of each candidate that it writes.

import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { messageOf, UserError } from '../base/errors.js';
import { readStored } from '../base/files.js';
import { keptFolderOf } from '../build/companions.js';

export const RECEIPT_VERSION = 1;

const receiptSchema = z.looseObject({
  version: z.literal(RECEIPT_VERSION),
  /** Only a submission has it. */
  handedIn: z
    .object({
      /** The class's folder or zip, by its path from the problem's folder of solvers. */
      source: z.string(),
      /** The program's path in there. */
      name: z.string(),
      /** The start of the candidate's name, from --name. */
      prefix: z.string().optional(),
      /** Of the source and the companions as they were written, to tell whether they were edited since. */
      digest: z.string(),
    })
    .optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;
export type HandedInNote = NonNullable<Receipt['handedIn']>;

/** It stands among the companions, so their folder exists even if there are none, and the candidate looks nowhere else. */
export const receiptFileOf = (file: string): string => path.join(keptFolderOf(file), '.added');

export function readReceipt(file: string): Receipt | undefined {
  const place = receiptFileOf(file);
  try {
    return existsSync(place) ? readStored(place, receiptSchema, RECEIPT_VERSION) : undefined;
  } catch (error) {
    throw new UserError(`${place} cannot be read: ${messageOf(error)}. Delete it, and add the candidate again.`);
  }
}

/** Whether a checked-in file came with a class, and so is someone else's code. */
export const isSubmission = (file: string): boolean => existsSync(file) && readReceipt(file)?.handedIn !== undefined;

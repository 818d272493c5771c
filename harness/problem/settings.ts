import type { z } from 'zod';
import { messageOf, UserError } from '../base/errors.js';
import { parseWith } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { readData } from '../build/source.js';

/** Reads a settings file of a problem, and names the file in any error. */
export function readSettings<T>(file: string, parse: (text: string) => unknown, schema: z.ZodType<T>): T {
  const text = readData(file, LIMITS.sourceBytes);
  try {
    return parseWith(schema, parse(text) ?? {});
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}`);
  }
}

// The rows of people who handed in nothing that can be run. Each is a file, so a teacher removes a row by deleting it.

import path from 'node:path';
import * as z from 'zod';
import { messageOf } from '../base/errors.js';
import { namesIn, readStored, remove, toJson, writeAtomic, writing } from '../base/files.js';
import { type Origin, originSchema } from './receipt.js';

const VERSION = 1;
/** The name hides it from the registry. */
export const NOT_RUN_FOLDER = '_not-run';
/** How the reason of a row starts. */
export const NOTHING_RUNS = 'nothing that was handed in can be run';

const storedSchema = z.looseObject({ version: z.literal(VERSION), reason: z.string(), handedIn: originSchema });

export interface NotRun {
  /** It stands where a candidate's name would. */
  readonly name: string;
  readonly reason: string;
  /** Undefined if the row's file cannot be read. */
  readonly handedIn?: Origin;
}

const fileOf = (folder: string, name: string): string => path.join(folder, NOT_RUN_FOLDER, `${name}.json`);

/** `folder` is the problem's folder of solvers. */
export function readNotRun(folder: string): NotRun[] {
  return namesIn(path.join(folder, NOT_RUN_FOLDER))
    .filter((file) => file.endsWith('.json') && !file.startsWith('.'))
    .map((file) => {
      const name = path.basename(file, '.json');
      try {
        const { reason, handedIn } = readStored(fileOf(folder, name), storedSchema, VERSION);
        return { name, reason, handedIn };
      } catch (error) {
        return { name, reason: `${NOT_RUN_FOLDER}/${file} cannot be read: ${messageOf(error)}` };
      }
    });
}

export const writeNotRun = (folder: string, { name, reason, handedIn }: NotRun): void =>
  writeAtomic(fileOf(folder, name), toJson({ version: VERSION, reason, handedIn }));

export const removeNotRun = (folder: string, name: string): void =>
  writing(fileOf(folder, name), () => remove(fileOf(folder, name)));

import { existsSync } from 'node:fs';
import { present } from '../base/collections.js';
import { isFolder } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { languageOfName } from '../build/languages/index.js';
import { readData } from '../build/source.js';
import type { Clues } from '../inputs/guess/guess.js';
import { namesRead } from '../inputs/guess/names.js';

/** What each of these programs reads its input into, as far as its source shows. */
export const readsOf = (files: readonly (string | undefined)[]): Clues['programs'] =>
  present(files).flatMap((file) => {
    const language = languageOfName(file);
    return language && existsSync(file) && !isFolder(file)
      ? [namesRead(readData(file, LIMITS.sourceBytes), language.id)]
      : [];
  });

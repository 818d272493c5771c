import { statSync } from 'node:fs';

/** Some files by their paths, each with a stamp that changes when the file does. */
export type Stamps = Readonly<Record<string, string>>;

function stampOf(file: string): string {
  try {
    const { size, mtimeMs, mode } = statSync(file);
    return `${size}:${mtimeMs}:${mode}`;
  } catch {
    return 'missing';
  }
}

export const stampsOf = (files: readonly string[]): Stamps =>
  Object.fromEntries(files.map((file) => [file, stampOf(file)]));

/** The first file that is no longer as it was stamped. */
export const changedFile = (stamps: Stamps = {}): string | undefined =>
  Object.keys(stamps).find((file) => stampOf(file) !== stamps[file]);

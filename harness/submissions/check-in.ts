import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { toJson, writeAtomic, writing } from '../base/files.js';
import { keptFiles, keptFolderOf } from '../build/companions.js';
import { languageByExtension } from '../build/languages/index.js';
import type { Verdict } from '../model/verdict.js';
import type { Candidate } from '../problem/candidate.js';
import { readCandidate } from '../problem/candidate.js';
import type { Sidecar } from '../problem/registry.js';
// Copies a candidate into a problem's folder of solvers.

/** Where the last version of a replaced submission is kept. The name hides it from the registry. */
export const REPLACED_FOLDER = '_replaced';

export function checkIn(candidate: Candidate, file: string, expect: Verdict | undefined): Candidate {
  const { language, bytes } = candidate;
  const sidecar: Sidecar = {
    expect: expect ?? candidate.expect,
    language: language === languageByExtension(file) ? undefined : language.id,
  };
  rmSync(keptFolderOf(file), { recursive: true, force: true });
  for (const [name, content] of keptFiles(file, candidate.companions))
    writeAtomic(path.join(path.dirname(file), name), content);
  writeAtomic(file, bytes);
  if (sidecar.expect || sidecar.language) writeAtomic(`${file}.json`, toJson(sidecar));
  else rmSync(`${file}.json`, { force: true });
  return readCandidate(file);
}

/** Whether the checked-in file, with its companions, is what this candidate would write. */
export function isCheckedIn({ bytes, companions }: Candidate, file: string): boolean {
  const holds = (place: string, content: Buffer): boolean => existsSync(place) && readFileSync(place).equals(content);
  return (
    holds(file, bytes) &&
    keptFiles(file, companions).every(([name, content]) => holds(path.join(path.dirname(file), name), content))
  );
}

export function keepReplaced(file: string): void {
  for (const place of [file, `${file}.json`, keptFolderOf(file)]) {
    const copy = path.join(path.dirname(file), REPLACED_FOLDER, path.basename(place));
    writing(copy, () => {
      rmSync(copy, { recursive: true, force: true });
      if (existsSync(place)) cpSync(place, copy, { recursive: true });
    });
  }
}

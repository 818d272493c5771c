// The names of a class's candidates and rows.

import path from 'node:path';
import { withoutTxt } from '../build/languages/index.js';
import { system } from '../exec/system/index.js';
import type { Person } from '../model/class.js';
import { isCandidateName } from '../problem/registry.js';

/** A name that needs no quotes in a shell, such as `Ana-Silva-481091`. */
export const labelOf = ({ student, id }: Person): string =>
  [...(student.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []), ...(id && id !== student ? [id] : [])].join('-') || 'someone';

/** A file's name has room for 255 bytes, and the names of its findings' files are longer. */
function shortened(stem: string): string {
  const letters = [...stem];
  while (Buffer.byteLength(letters.join('')) > 200) letters.pop();
  return letters.join('');
}

const joined = (prefix: string | undefined, name: string): string =>
  system.files.allowedName([prefix, name].filter(Boolean).join('-').replaceAll('/', '-'));

export function candidateNameOf(file: string, prefix: string | undefined): string {
  const byPath = joined(prefix, withoutTxt(file));
  const { name, ext } = path.parse(isCandidateName(byPath) ? byPath : `added-${byPath}`);
  return shortened(name) + ext;
}

export const rowNameOf = (person: Person, prefix: string | undefined): string =>
  shortened(joined(prefix, labelOf(person))).replaceAll('.', '-');

/** Gives out names that differ by more than case, with `-2` and so on where the usual one is taken. */
export function namer(existing: readonly string[]): (usual: string) => string {
  const taken = new Set(existing.map((name) => name.toLowerCase()));
  return (usual) => {
    const { name: stem, ext } = path.parse(usual);
    let name = usual;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}${ext}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

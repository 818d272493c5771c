import { existsSync } from 'node:fs';
import path from 'node:path';
import { system } from '../../exec/system/index.js';

/**
 * Gives each path of a zip a place of its own in a folder. A name that the system forbids is changed, and so is one
 * that the disk takes for an earlier name, as `a.cpp` for `A.cpp`. Each file must be written before the next is placed.
 */
export class Places {
  private readonly given = new Map<string, string>();

  constructor(private readonly root: string) {}

  /** `name` has `/` between its parts, and no `..`. */
  of(name: string): string {
    const parts = name.split('/').filter((part) => part !== '' && part !== '.');
    const key = parts.join('/');
    const last = parts.pop();
    if (last === undefined) return this.root;
    const place = this.given.get(key) ?? freePlaceIn(this.of(parts.join('/')), last);
    this.given.set(key, place);
    return place;
  }
}

function freePlaceIn(folder: string, name: string): string {
  const { name: stem, ext } = path.parse(system.files.allowedName(name));
  let place = path.join(folder, stem + ext);
  for (let copy = 2; existsSync(place); copy++) place = path.join(folder, `${stem}~${copy}${ext}`);
  return place;
}

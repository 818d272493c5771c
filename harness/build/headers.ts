import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { digest } from '../bundle.js';

const INCLUDE = /^\s*#\s*include(?:_next)?\s*[<"](.+?)[>"]/gm;

/** Changes when a header does that `text` may take from these folders, directly or through another. */
export function headersDigest(text: string, include: readonly string[]): string {
  const headers = new Map<string, string>();
  const follow = (source: string, folders: readonly string[]): void => {
    for (const [, name] of source.matchAll(INCLUDE)) {
      for (const file of folders.map((folder) => path.join(folder, name))) {
        if (headers.has(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
        const header = readFileSync(file, 'latin1');
        headers.set(file, header);
        follow(header, [path.dirname(file), ...include]);
      }
    }
  };
  follow(text, include);
  return digest(...headers.values());
}

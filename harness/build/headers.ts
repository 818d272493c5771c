import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { digest } from '../bundle.js';
import type { Reference } from './companions.js';

const INCLUDE = /^\s*#\s*include(?:_next)?\s*([<"])(.+?)[>"]/gm;

export const HEADER_NAME = /\.(h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tpp|c|cc|cpp|cxx)$/i;

export const headersNamedIn = (text: string): Reference[] =>
  [...text.matchAll(INCLUDE)].flatMap(([, bracket, name]): Reference[] => [
    ...(bracket === '"' ? [{ path: name, from: 'file' } as const] : []),
    { path: name, from: 'library' },
  ]);

/** Changes when a header does that `text` may take from these folders, directly or through another. */
export function headersDigest(text: string, include: readonly string[]): string {
  const headers = new Map<string, string>();
  const follow = (source: string, folders: readonly string[]): void => {
    for (const [, , name] of source.matchAll(INCLUDE)) {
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

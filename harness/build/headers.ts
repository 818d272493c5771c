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

/** The headers that `text` may take from these folders, directly or through another, by their paths. */
export function headersIn(text: string, include: readonly string[]): Map<string, Buffer> {
  const headers = new Map<string, Buffer>();
  const follow = (source: string, folders: readonly string[]): void => {
    for (const [, , name] of source.matchAll(INCLUDE)) {
      for (const file of folders.map((folder) => path.join(folder, name))) {
        if (headers.has(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
        const header = readFileSync(file);
        headers.set(file, header);
        follow(header.toString('latin1'), [path.dirname(file), ...include]);
      }
    }
  };
  follow(text, include);
  return headers;
}

/** Changes when one of those headers does. */
export const headersDigest = (text: string, include: readonly string[]): string =>
  digest(...headersIn(text, include).values());

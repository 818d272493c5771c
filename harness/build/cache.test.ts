import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { bundle } from '../bundle.js';
import type { Host } from '../exec/program.js';
import { cached } from './cache.js';

let root: string;
let makes: number;
const cache = (...names: string[]): string => path.join(root, 'cache', ...names);
const newRun = (): Host => ({ scratch: fs.mkdtempSync(path.join(root, 'run-')) });
const binaryIn = (folder: string): string => path.join(folder, 'bin/main');

beforeEach(() => {
  root = fs.mkdtempSync(path.join(tmpdir(), 'cache-test-'));
  makes = 0;
  vi.stubEnv('BANRYE_CACHE', cache());
});
afterEach(() => fs.rmSync(root, { recursive: true }));

const get = (host: Host, { cacheable = true, meanwhile = () => {} } = {}) =>
  cached(host, 'builds', ['key'], async (draft) => {
    makes++;
    fs.mkdirSync(path.join(draft, 'bin'));
    fs.writeFileSync(binaryIn(draft), 'right', { mode: 0o755 });
    meanwhile();
    return { made: 'value', cacheable };
  });

const edit = (file: string, from: string, to: string): void =>
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));

const DAMAGE: Record<string, (stored: string) => void> = {
  'a removed file': (stored) => fs.rmSync(binaryIn(stored)),
  'a truncated file': (stored) => fs.truncateSync(binaryIn(stored), 2),
  'a changed file of the same size': (stored) => edit(binaryIn(stored), 'right', 'wrong'),
  'a file that may no longer be run': (stored) => fs.chmodSync(binaryIn(stored), 0o644),
  'a removed manifest': (stored) => fs.rmSync(path.join(stored, 'made.json')),
  'a truncated manifest': (stored) => fs.truncateSync(path.join(stored, 'made.json'), 9),
  'a changed manifest': (stored) => edit(path.join(stored, 'made.json'), 'value', 'other'),
  'a deleted cache': () => fs.rmSync(cache(), { recursive: true }),
};

it('makes a folder once, for all callers and later runs, under one name', async () => {
  const run = newRun();
  const results = [...(await Promise.all([get(run), get(run)])), await get(newRun())];
  expect([makes, new Set(results.map(({ folder }) => path.basename(folder))).size]).toEqual([1, 1]);
});

it.each(Object.keys(DAMAGE))('spares the run under way, and mends the cache in the next, after %s', async (damage) => {
  const first = await get(newRun());
  DAMAGE[damage](cache('builds', path.basename(first.folder)));
  const later = [await get(newRun()), await get(newRun())];
  for (const { folder, made } of [first, ...later])
    expect([fs.readFileSync(binaryIn(folder), 'utf8'), made]).toEqual(['right', 'value']);
  expect(makes).toBe(2);
});

it('finishes a build during which the cache is deleted', async () => {
  const { folder } = await get(newRun(), { meanwhile: () => fs.rmSync(cache(), { recursive: true }) });
  expect(fs.readFileSync(binaryIn(folder), 'utf8')).toBe('right');
});

it('keeps what is not cacheable for one run only', async () => {
  const run = newRun();
  await get(run, { cacheable: false });
  expect([(await get(run)).cacheable, makes]).toEqual([false, 1]);
  expect([(await get(newRun())).cacheable, makes]).toEqual([true, 2]);
});

it('makes a damaged bundle again, and hands out a copy that outlives the cache', async () => {
  const entry = path.join(root, 'entry.ts');
  fs.writeFileSync(entry, 'export default 42;');
  const stored = cache('modules', path.basename(await bundle(entry)));
  edit(stored, '42', '43');
  const copy = await bundle(entry);
  expect(fs.readFileSync(stored, 'utf8')).toContain('= 42');
  fs.rmSync(cache(), { recursive: true });
  expect(fs.readFileSync(copy, 'utf8')).toContain('= 42');
});

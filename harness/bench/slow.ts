// Programs that are quick on random inputs and at the plain bounds, and slow only on a shape that is made for them.

import { packagePath } from '../bundle.js';
import { check, optionOf, printTargets } from './tools.js';

const GRAPH = 'n:2..2e5 m:1..4e5; graph(n, m, directed, w:1..1e9)';
const LIST = 'n:1..3e5; a[n]:1..1e9';

const FORMATS: Readonly<Record<string, string>> = {
  'spfa.cpp': GRAPH,
  'stale-entries.cpp': GRAPH,
  'negative-edges.cpp': 'n:2..2e5 m:1..4e5; graph(n, m, acyclic, w:-1e9..1e9)',
  'unordered-map.cpp': 'n:1..3e5; a[n]:1..1e18',
  'dict.py': LIST,
  'set.py': LIST,
  'points.java': 'n:1..2e5; n*(x:0..1e9 y:0..1e9)',
  'middle-pivot.cpp': LIST,
  'median-of-three.cpp': 'n:1..5e5; a[n]:1..1e9',
  'quicksort.py': 'n:1..2e5 k:1..n; a[n]:1..1e9',
  'matching.cpp': 'l:1..1e5 r:1..1e5 m:1..2e5; m*(a:1..l b:1..r)',
  'plain-unions.cpp': 'n:1..2e5 q:1..2e5; q*(1 u:1..n v:1..n | 2 u:1..n v:1..n)',
  'pruned-search.cpp': 'n:1..40 w:1..1e9; a[n]:1..1e7',
  'next-greater.cpp': 'n:1..5e5 k:1..n; a[n]:1..1e9',
};

/** `words` may be parts of names to keep, and `--seed=N` (default 1). */
export async function benchSlow(words: string[]): Promise<boolean> {
  const filters = words.filter((word) => !word.startsWith('--'));
  const names = Object.keys(FORMATS).filter(
    (name) => filters.length === 0 || filters.some((each) => name.includes(each)),
  );
  const options = [
    '--jobs',
    '1',
    '--time-limit',
    '1s',
    '--shrink-time',
    '0.1s',
    '--seed',
    optionOf(words, 'seed') ?? '1',
  ];
  let found = 0;
  for (const name of names) {
    const { verdict, seconds, tried } = await check(
      packagePath('harness/bench/slow', name),
      '--format',
      FORMATS[name],
      ...options,
    );
    if (verdict === 'TLE') found++;
    const slowest = verdict === 'OK' ? `; slowest run ${tried.slowest?.seconds} s` : '';
    console.log(`${name.padEnd(20)} ${verdict.padEnd(3)} after ${seconds.toFixed(1)} s${slowest}`);
  }
  return printTargets([['slow programs found', `${found} of ${names.length}`, 'all', found === names.length]]);
}

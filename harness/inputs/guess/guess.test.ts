import { expect, it } from 'vitest';
import { guessNotations } from './guess.js';

it.each([
  [['5 2\n1 3 2 8 3\n', '3 1\n0 70 7\n'], 'n:1..100 k:1..n; a[n]:0..100'],
  [['4\n2 5 5 30\n', '3\n1 7 9\n'], 'n:1..100; a[n]:1..100 sorted'],
  [['5\n2 5 1 3 4\n', '3\n3 1 2\n'], 'n:1..100; a[n]:1..n distinct'],
  [['5\n1 2\n3 2\n3 4\n5 3\n', '2\n2 1\n'], 'n:1..100; tree(n)'],
  [['4 4\n1 2 7\n3 2 30\n3 4 7\n4 1 2\n', '2 1\n2 1 1\n'], 'n:1..100 m:1..100; graph(n, m, connected, w:1..100)'],
  [['9 4\n6 8\n1 9\n6 6\n2 8\n'], 'k:1..10 n:1..k; n*(x:1..k y:x..k)'],
  [['3\n2\n7 1\n1\n-4\n4\n1 1 9 3\n'], 't:1..10; t*(n:1..100; a[n]:-10..10)'],
  [['2 4\n.#..\n##..\n', '3 1\n#\n.\n.\n'], 'n:1..10 m:1..100; n*(s[m]:"#.")'],
  [['5\n10110\n', '3\n001\n'], 'n:1..100; s[n]:"01"'],
  [['counterexample\n', 'so\n'], 's[1..100]:"a-z"'],
  [['3\nadd 50\npop\nadd 7\n'], 'n:1..10; n*(add k:1..100 | pop)'],
  [['23:05\n', '09:40\n'], 's:{09:05,09:40,23:05,23:40}'],
  [['rock\npaper\n', 'paper\nrock\n'], 's:{paper,rock}; w:{paper,rock}'],
  [['4 9\n', '7 8\n', '5 6\n'], 'k:3..10 x:k+1..10'],
  [['7H e4\n', 'QS b2\n'], 's:"7Q""HS" w:"b-e""2-4"'],
  [['0.25 7\n', '0.5 2\n'], 'k:0.01..1.00 x:1..10'],
])('guesses %j', (samples, notation) => {
  expect(guessNotations(samples)[0]).toBe(notation);
});

it('offers each reading of a sample that has several', () => {
  const lists = guessNotations(['3 3\n40 10 10\n']).map((guess) =>
    /^(\w).* (\w):.*\[(\w)\]/.exec(guess)?.slice(1).join(''),
  );
  expect(lists.slice(0, 2)).toEqual(['nkn', 'knn']);
});

it('has no guess for an input of no shape', () => {
  expect(guessNotations(['\n'])).toEqual([]);
});

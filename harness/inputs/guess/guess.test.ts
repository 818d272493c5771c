import { expect, it } from 'vitest';
import { endingOf } from './ending.js';
import { framesOf, guessOf, isLayoutSure } from './guess.js';
import { namesRead } from './names.js';

async function guesses(texts, { programs = [], takesMore } = {}) {
  const samples = texts.map((input) => ({ input }));
  return framesOf({ samples, programs }, await endingOf(texts, takesMore)).map((frame) => guessOf(frame, samples));
}

it.each([
  [['5 2\n1 3 2 8 3\n', '3 1\n0 70 7\n'], 'n:1..20 k:1..n; a[n]:0..100'],
  [['4\n2 5 9 30\n', '5\n1 7 7 9 12\n'], 'n:1..20; a[n]:1..100 sorted(a)'],
  [['5\n2 5 1 3 4\n', '3\n3 1 2\n'], 'n:1..20; a[n]:1..n distinct(a)'],
  [['5\n3 1 4 9 7\n', '3\n2 8 6\n'], 'n:1..20; a[n]:1..10'],
  [['5\n1 2\n3 2\n3 4\n5 3\n', '2\n2 1\n'], 'n:1..20; tree(n)'],
  [['4 4\n1 2 7\n3 2 30\n3 4 7\n4 1 2\n', '2 1\n2 1 1\n'], 'n:1..20 m:1..20; graph(n, m, connected, simple, w:1..100)'],
  [['9 4\n6 8\n1 9\n6 6\n2 8\n'], 'k:1..100 n:1..20; n*(x:1..10 y:x..k)'],
  [['3\n2\n7 1\n1\n-4\n4\n1 1 9 3\n'], 't:1..10; t*(n:1..20; a[n]:-10..10)'],
  [['2 4\n.#..\n##..\n', '3 1\n#\n.\n.\n'], 'n:1..10 m:1..20; g[n][m]:"#."'],
  [
    ['3 4\n####\n#S.#\n####\n', '4 3\n###\n#.#\n#S#\n###\n'],
    'n:1..20 m:1..20; g[n][m]:"#.S" once(g,"S") border(g,"#")',
  ],
  [['3\n0 4 7\n4 0 2\n7 2 0\n', '2\n0 9\n9 0\n'], 'n:1..10; a[n][n]:0..10 symmetric(a) diagonal(a,0)'],
  [['5\n10110\n', '3\n001\n'], 'n:1..20; s[n]:"01"'],
  [['counterexample\n', 'so\n'], 's[1..100]:"a-z"'],
  [['4\nadd 50\npop\nadd 7\npop\n'], 'n:1..20; n*("add" k:1..100 | "pop")'],
  [['23:05\n', '09:40\n'], 's:/(23|09):(05|40)/'],
  [['rock\npaper\n', 'paper\nrock\n'], 's:{paper,rock}; r:{paper,rock}'],
  [['7H e4\n', 'QS b2\n'], 's:"7Q""HS" r:"b-e""234"'],
  [['0.25 7\n', '0.5 2\n'], 'k:0.01..1.00 x:1..100'],
  [[`${'73'.repeat(20)} 5\n`, `8 ${'19'.repeat(15)}\n`], 'k:1..1e40 x:1..1e30'],
  [['2\nwe saw it rain all night\nthe road was dry\n'], 'n:1..10; n*(s[1..100]:"a-z " words(s))'],
  [['4 9\n8 3\n7 7\n0 0\n'], '1..10*(k:1..10 x:1..10); 0 0'],
  [['2\n\n3\n4 9 2\n\n2\n7 5\n'], 't:1..10; t*(blank; n:1..10; a[n]:1..10)'],
])('guesses %j', async (samples, notation) => {
  expect((await guesses(samples))[0]).toBe(notation);
});

it('takes lines to go on until the input ends, if more of them are read', async () => {
  const sample = ['31 40\n51 9\n7 66\n'];
  expect((await guesses(sample, { takesMore: async () => true }))[0]).toMatch(/^1\.\.10\*\(/);
  expect((await guesses(sample, { takesMore: async () => false }))[0]).not.toMatch(/^1\.\.10\*\(/);
});

it('takes the reading of a sample, and the names, that a program has', async () => {
  const sample = ['3 3\n40 10 70\n'];
  const source = 'int main() { cin >> limit >> size; for (int i = 0; i < size; i++) cin >> price[i]; }';
  expect((await guesses(sample))[0]).toMatch(/^n:.*a\[n\]/);
  expect((await guesses(sample, { programs: [namesRead(source, 'cpp')] }))[0]).toMatch(
    /^limit:.* size:.*price\[size\]/,
  );
});

it('doubts a layout that one sample shows and no program confirms', () => {
  const [format, samples] = ['n:1..9; a[n]:1..9; b[n]:1..9', [{ input: '2\n1 2\n3 4\n' }]];
  const source = 'n = int(input())\na = list(map(int, input().split()))\nb = list(map(int, input().split()))';
  expect(isLayoutSure(format, { samples, programs: [] })).toBe(false);
  expect(isLayoutSure(format, { samples, programs: [namesRead(source, 'python')] })).toBe(true);
});

it('has no guess for an input of no shape', async () => {
  expect(await guesses(['\n'])).toEqual([]);
});

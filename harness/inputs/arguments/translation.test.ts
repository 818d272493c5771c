import { describe, expect, it } from 'vitest';
import { placesFrom } from '../../format/schedule.js';
import { parseSignature, printSignature } from '../../model/signature.js';
import { definedFor } from './defined.js';
import { guessOfArguments } from './guess.js';
import { takesAll } from './reader.js';
import { inOrderOf, levelOrderOf } from './trees.js';
import { withTypesOfExamples, withTypesOfFormat } from './types.js';

function inputsOf(parameters, format) {
  const { plain, asGiven } = definedFor('', { format }, parseSignature(`f(${parameters}): int`));
  return asGiven(plain);
}

describe.each([
  ['n: int, lost: int[]', 'n:2..30; lost[0..n]:1..n distinct', '5\n[2, 4]\n'],
  ['nums: int[], k: long', 'n:1..9; k:-1e18..1e18; nums[n]:0..n', '[2, 0]\n-999999999999999999\n'],
  ['a: TreeNode, b: TreeNode', 'a[0..9]:1..99 sorted; b[0..3]:0..1', '[5, 2, null, null, 3]\n[]\n'],
  [
    'w: string[], s: string, b: bool',
    'w[0..4][0..3]:"ab "; s[0..3]:"가\\"↵"; b:{true,false}',
    '["", " a"]\n"가\\"\\n"\ntrue\n',
  ],
  ['g: char[][], x: double', 'm:1..3 n:1..3; g[m][n]:"01"; x:0.00..9.00', '[["0", "1"]]\n2.5\n'],
  ['n: int, e: int[][], q: int[][]', 'n:2..5; tree(n, from 0); 0..3*(l:1..n r:l..n)', '2\n[[0, 1]]\n[]\n'],
  ['l: ListNode[], c: char[]', 'l[0..3][0..3]:1..9 sorted; c[0..3]:"a "', '[[], [1, 2]]\n[" ", "a"]\n'],
  ['o: string[], c: string[][]', '1..3*(op:{I,D} x:1..9); 1..2*(1..3*[w[1..2]:"a␣"])', '["I 3"]\n[["a ", "a"]]\n'],
])('the arguments %s', (parameters, format, example) => {
  it('are read back as they were drawn, and as a person wrote them', async () => {
    const inputs = inputsOf(parameters, format);
    for (const { text } of await inputs.draw('1', 'small', placesFrom(0, 60))) {
      expect(
        text
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line)),
      ).toHaveLength(parameters.split(',').length);
      expect((await inputs.accept(text)).text).toBe(text);
    }
    expect((await inputs.accept(example.replaceAll(', ', ',').replaceAll('\n', '\r\n'))).text).toBe(example);
  });

  it('get a guess that takes their examples', async () => {
    const signature = parseSignature(`f(${parameters}): int`);
    const drawn = await inputsOf(parameters, format).draw('1', 'small', placesFrom(0, 30));
    for (let at = 0; at < drawn.length; at += 3) {
      const texts = drawn.slice(at, at + 1 + (at % 2) * 2).map(({ text }) => text);
      const guess = guessOfArguments(
        signature,
        texts.map((input) => ({ input })),
      );
      expect(takesAll(guess, signature, texts), guess).toBe(true);
    }
  });
});

it.each([
  ['3\n[4]\n"a"\n', 'a is 4, above 3'],
  ['3\n[1]\n', 'it has 2 lines, and f takes 3 arguments'],
  ['3\n[1,\n"a"\n', 'line 2: "[1," is no JSON value'],
  ['3\n1\n"a"\n', 'a is of the type int[], and cannot hold 1'],
  ['3\n["1"]\n"a"\n', 'cannot hold "1"'],
  ['3\n[1]\n"a "\n', 'a space or an empty value'],
])('refuses the input %j', async (input, cause) => {
  const inputs = inputsOf('n: int, a: int[], s: string', 'n:1..9; a[1..3]:1..n; s[1..3]:"ab"');
  await expect(inputs.accept(input)).rejects.toThrow(cause);
});

it.each([
  ['n:1..9', 'no field for the parameter a'],
  ['n:1..9; k:1..9; a[n]:1..9', 'k, which is neither a parameter nor the length of one'],
  ['n:1..9; a:1..9', 'a is of the type int[], and the format has a:1..9'],
  ['n:1..9; a[n][n]:1..9', 'a is of the type int[]'],
  ['n:1..9; a[n]:1..9; b[n]:1..9', 'none of the parameters: n, a'],
  ['n:1..9; a[n]:3e9..4e9', 'and its type is int[]'],
])('refuses the format %s', async (format, cause) => {
  await expect(async () => inputsOf('n: int, a: int[]', format).draw('', 'small', [0])).rejects.toThrow(cause);
});

it('makes every tree of depths, and a balanced one of equal depths', () => {
  const tree = [1, null, 2, 3, 4, null, 5];
  const { values, depths } = inOrderOf(tree);
  expect(values).toEqual([1, 3, 5, 2, 4]);
  expect(levelOrderOf(values, depths)).toEqual(tree);
  expect(levelOrderOf(placesFrom(1, 7), Array(7).fill(0))).toEqual([4, 2, 6, 1, 3, 5, 7]);
  expect(levelOrderOf(placesFrom(0, 100_000), placesFrom(0, 100_000))).toHaveLength(199_999);
  expect(inOrderOf([1, null, null, 2])).toBeUndefined();
});

it('takes the types that are not declared from the examples, or else from the format', () => {
  const open = parseSignature('f(a: unknown, b: unknown, c: unknown): unknown');
  const examples = [{ input: '[]\n1\n[1, null, 2]\n' }, { input: '[["x"]]\n0.5\n[1]\n', output: 'true\n' }];
  expect(printSignature(withTypesOfExamples(open, examples))).toBe('f(a: string[][], b: double, c: TreeNode): bool');
  expect(printSignature(withTypesOfFormat(open, 'n:1..9; a[n][1..3]:"ab"; c:{true,false}; n*(x:1..9 y:1..9)'))).toBe(
    'f(a: string[], b: long[][], c: bool): unknown',
  );
});

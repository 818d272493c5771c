import { expect, it } from 'vitest';
import { compileNotation } from '../format/notation/compile.js';
import { parse } from '../format/reader.js';
import { replay } from '../format/replayer.js';
import { deleteRowAndColumn } from './grids.js';
import { deleteItems, PASSES } from './passes.js';
import { ShrinkState } from './state.js';

async function descended(notation, start, fails, passes) {
  const format = compileNotation(notation);
  const editor = {
    read: async (text) => parse(format, text),
    write: async (edits) => edits.map((edit) => replay(format, edit)),
  };
  const trial = async (cases) => cases.map(({ text }) => fails(parse(format, text).value));
  const state = new ShrinkState(parse(format, start), { editor }, trial, () => false);
  return (await state.descend(state.best, passes)).text;
}

it('deletes a row and another column of a square grid', async () => {
  const fails = ({ a }) => [7, 8, 9].every((value) => a.flat().includes(value));
  const start = '4\n0 0 7 8\n0 0 0 9\n0 0 0 0\n0 0 0 0\n';
  expect(await descended('n:1..9; a[n][n]:0..9', start, fails, [deleteRowAndColumn])).toBe('2\n7 8\n0 9\n');
});

it('keeps the border and the letters that stand once while rows and columns go', async () => {
  const start = '5 6\n######\n#..#.#\n#.SE.#\n#....#\n######\n';
  const fails = ({ g }) => g.some((row) => row.includes('SE'));
  const notation = 'r:3..9 c:3..9; g[r][c]:".#" border "#" once "SE"';
  expect(await descended(notation, start, fails, [deleteItems])).toBe('3 4\n####\n#SE#\n####\n');
});

it('moves the cells of a deleted row into empty ones', async () => {
  const fails = ({ a }) => a.flat().filter((value) => value === 1).length >= 3;
  const start = '3\n1 0 0\n0 1 0\n0 9 1\n';
  expect(await descended('n:2..9; a[n][n]:0..1 once 9', start, fails, PASSES)).toBe('2\n1 1\n1 9\n');
});

import { describe, expect, it } from 'vitest';
import { placesFrom } from '../../format/schedule.js';
import { tokensOf } from '../../model/case.js';
import { shrink } from '../../shrink/shrink.js';
import { ShrinkState } from '../../shrink/state.js';
import { definedInputs } from '../defined.js';
import { withValidators } from '../validators.js';
import { withWalks } from './inputs.js';

const numbersOf = (text) => tokensOf(text).slice(1).map(Number);
const isBalanced = (text) => {
  let depth = 0;
  for (const letter of text.trim()) {
    depth += letter === '(' ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
};
const RARE = {
  'a fixed total': {
    format: 'n:6..2000; a[n]:1..1000',
    sample: '6\n100 200 300 150 240 10\n',
    isLegal: (text) => numbersOf(text).reduce((sum, each) => sum + each) === 1000,
  },
  'balanced brackets': {
    format: 's[30..20000]:"()"',
    sample: `${'(()())'.repeat(5)}\n`,
    isLegal: (text) => isBalanced(text) && text.includes('(()())'),
  },
  'a symmetric matrix': {
    format: 'n:4..150; n*(a[n]:0..1000)',
    sample: '4\n0 5 6 7\n5 0 8 9\n6 8 0 3\n7 9 3 0\n',
    isLegal(text) {
      const rows = text
        .trim()
        .split('\n')
        .slice(1)
        .map((row) => row.split(' '));
      return new Set(rows.flat()).size > 3 && rows.every((row, i) => row.every((cell, j) => cell === rows[j][i]));
    },
  },
  'steps of at most 3 that never rest': {
    format: 'n:12..20000; a[n]:1..1e6',
    sample: '12\n1 2 4 7 8 9 12 13 15 16 17 20\n',
    isLegal: (text) =>
      numbersOf(text).every((each, at, all) => at === 0 || [1, 2, 3].includes(each - all[at - 1])) &&
      text.includes(' 4 7 '),
  },
};

function vetted({ format, isLegal }) {
  const validator = {
    objection: async (text) => (isLegal(text) ? undefined : 'no'),
    accepts: async (texts) => texts.map(isLegal),
  };
  return withValidators(definedInputs('rare', { format }), [validator], 'rules');
}

function walked(problem, more = {}) {
  const sift = async (cases) => cases;
  const veto = {
    problem: 'rare',
    samples: [problem.sample],
    sift,
    siftLonger: sift,
    stopped: () => false,
    patience: Infinity,
  };
  return withWalks(vetted(problem), { ...veto, ...more });
}

const textsOf = async (inputs, seed, lane, places) => (await inputs.draw(seed, lane, places)).map((each) => each?.text);

describe.each(Object.entries(RARE))('with %s', (_, problem) => {
  it('under 1% of draws are legal, and most walked cases are legal', async () => {
    const places = placesFrom(0, 600);
    expect((await textsOf(vetted(problem), '1', 'small', places)).filter(Boolean).length).toBeLessThan(6);
    const texts = (await textsOf(await walked(problem), '1', 'small', places)).filter(Boolean);
    expect(texts.filter((text) => !problem.isLegal(text))).toEqual([]);
    expect(texts.length).toBeGreaterThan(450);
    expect(new Set(texts).size).toBeGreaterThan(250);
  });
});

it('a case depends on its seed and its place alone', async () => {
  const problem = RARE['balanced brackets'];
  const all = await textsOf(await walked(problem), '1', 'small', placesFrom(0, 300));
  const other = await walked(problem);
  expect(await textsOf(other, '2', 'small', placesFrom(0, 300))).not.toEqual(all);
  expect(await textsOf(other, '1', 'small', [290, 3, 100])).toEqual([all[290], all[3], all[100]]);
});

it.each(['balanced brackets', 'a symmetric matrix', 'steps of at most 3 that never rest'])(
  'large cases with %s are grown',
  async (name) => {
    const texts = (await textsOf(await walked(RARE[name]), '1', 'large', placesFrom(0, 4))).filter(Boolean);
    expect(texts.every(RARE[name].isLegal)).toBe(true);
    expect(Math.max(...texts.map(({ length }) => length))).toBeGreaterThan(10_000);
  },
);

it('shrinking reaches the least legal failure', async () => {
  const problem = RARE['a fixed total'];
  const inputs = await walked(problem);
  const trial = async (cases) => cases.map(({ text }) => numbersOf(text).length >= 7);
  const state = new ShrinkState(
    await inputs.accept('9\n100 200 100 200 50 100 140 100 10\n'),
    inputs,
    trial,
    () => false,
  );
  await shrink(state, () => 0);
  expect(state.best.text).toBe('7\n1 1 1 1 1 1 994\n');
});

it('says so if there is no legal input to start from', async () => {
  const problem = { format: 'n:1..9', sample: '', isLegal: () => false };
  await expect(walked(problem, { whyNone: async () => 'none is legal' })).rejects.toThrow('none is legal');
});

import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import fishing from '../../generators/fishing-king.js';
import zigzag from '../../generators/zigzag-rabbit.js';
import zigzagReference from '../../solvers/zigzag-rabbit/reference.js';
import { arbitrary, differential, problem, solver } from '../api.js';
import { parseClock, parseDuration } from '../cli/options.js';
import { indexAt, LANES, laneLength, locate } from '../format/schedule.js';
import { definedInputs } from '../inputs/defined.js';
import { compareInputs, countTokens } from '../model/case.js';
import { shrink } from '../shrink/shrink.js';
import { ShrinkState } from '../shrink/state.js';

// Shrinking gives up after so many tries or seconds. With the clock stopped, only the tries count.
vi.useFakeTimers({ toFake: ['performance'] });

async function shrunk(definition, text, fails) {
  const inputs = definedInputs('test', definition);
  const state = new ShrinkState(
    await inputs.accept(text),
    inputs,
    async (cases) => cases.map(({ value }) => fails(value)),
    () => false,
  );
  await shrink(state);
  return state.best.text;
}

it('gives each index one place in one lane', () => {
  const counts = { small: 0, medium: 0, large: 0 };
  for (let index = 1; index <= 300_000; index++) {
    const { lane, place } = locate(index);
    if (place !== counts[lane]++ || indexAt(lane, place) !== index) expect.fail(`case ${index}`);
  }
  expect(LANES.map((lane) => laneLength(lane, 300_000))).toEqual(Object.values(counts));
});

it('orders inputs by tokens, then bytes, then values', () => {
  const ordered = ['100000\n', '1 2\n', '2 1\n', '1 10\n', '9 10\n', '10 1\n', '1 1 1\n'];
  expect(compareInputs('1 1 1\n', `1 ${'9'.repeat(50)}\n`)).toBeGreaterThan(0);
  expect(ordered.toReversed().sort(compareInputs)).toEqual(ordered);
});

it('reads times as people write them', () => {
  expect(['90', '8h', '1h30m', '500ms', '20min'].map(parseDuration)).toEqual([90, 28_800, 5400, 0.5, 1200]);
  expect(new Date(parseClock('07:00', new Date(2026, 0, 31, 23, 0)))).toEqual(new Date(2026, 1, 1, 7, 0));
});

it('walks to both far edges among the first large cases', async () => {
  const drawn = await definedInputs('test', zigzag).draw('1', 'large', [3, 4]);
  expect(drawn.map(({ value }) => [value.side, [...new Set(value.moves.slice(0, 99_999))]])).toEqual([
    [100_000, ['R']],
    [100_000, ['D']],
  ]);
});

describe('shrinking', () => {
  it('takes 50,000 tokens down to the two sharks that matter', async () => {
    const fails = ({ sharks }) => sharks.some(({ size }) => size === 4321) && sharks.some(({ size }) => size === 77);
    expect(await shrunk(fishing, fishing.hints[1](), fails)).toBe('2 2 2\n1 1 0 1 77\n1 2 0 1 4321\n');
  });

  it('finds the shortest walk whose sum passes 2^31, from one that wanders', async () => {
    const fails = (walk) => zigzagReference.solve(walk, { tag() {} }) >= 2 ** 31;
    const text = await shrunk(zigzag, `400 60000\n${'DR'.repeat(300)}${'UDLR'.repeat(14_850)}\n`, fails);
    expect(Number(text.split(/\s/)[1])).toBe(2343);
  });

  it('lowers a size that only lets a long list get shorter', async () => {
    const fails = ({ side, moves }) => side >= 5000 && moves.length >= side;
    const [, count] = (await shrunk(zigzag, `9999 20000\n${'DU'.repeat(10_000)}\n`, fails)).split(/\s/);
    expect(Number(count)).toBeLessThan(5500);
  });

  it('trades many items for a few more in another list', async () => {
    const twoLists = problem({
      format: (io) => ['a', 'b'].map((name) => io.ints(name, io.count(`count of ${name}`, 1, 1000), 1, 1).length),
    });
    const text = await shrunk(twoLists, `1 1 900${' 1'.repeat(900)}\n`, ([first, second]) => first * second >= 900);
    expect(countTokens(text)).toBeLessThan(2 * 62);
  });

  it('moves a large amount between values in few runs', async () => {
    const three = problem({ format: (io) => io.ints('a', 3, 1, 99_999) });
    let runs = 0;
    const fails = ([a, b, c]) => ++runs > 0 && a + b + c >= 280_000;
    expect(await shrunk(three, '95000 92000 93000\n', fails)).toBe('80002 99999 99999\n');
    expect(runs).toBeLessThan(20_000);
  });

  it('works under fc.assert', () => {
    const { counterexample } = fc.check(
      fc.property(arbitrary(fishing), ({ value }) => value.sharks.every(({ speed }) => speed < 5)),
      { seed: 1 },
    );
    expect(counterexample[0].text).toBe('2 2 1\n1 1 5 1 1\n');
  });
});

describe('differential', () => {
  const oracle = solver({ solve: (numbers) => Math.max(...numbers) });

  it('shrinks through a problem’s own Arbitrary', async () => {
    const own = problem({
      arbitrary: fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 1 }),
      print: (numbers) => `${numbers.join(' ')}\n`,
      parse: (text) => text.trim().split(' ').map(Number),
    });
    expect(await differential(own, oracle, (numbers) => Math.max(0, ...numbers))).toEqual({
      input: '-1\n',
      expected: '-1',
      actual: '0',
    });
    expect(await differential(own, oracle, (numbers) => numbers.toSorted((a, b) => b - a)[0])).toBeNull();
  });

  it('says why a format cannot be satisfied', async () => {
    const impossible = problem({ format: (io) => io.ints('a', 5, 1, 4, { distinct: true }) });
    await expect(differential(impossible, oracle, () => 0)).rejects.toThrow(
      /cannot be satisfied.*no value from 1 to 4 is left for a/,
    );
  });
});

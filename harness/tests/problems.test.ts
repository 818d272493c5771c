import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import fishing from '../../generators/fishing-king.js';
import race from '../../generators/rabbit-race.js';
import zigzag from '../../generators/zigzag-rabbit.js';
import fishingOracle from '../../oracles/fishing-king.js';
import raceOracle from '../../oracles/rabbit-race.js';
import zigzagOracle from '../../oracles/zigzag-rabbit.js';
import fishingReference from '../../solvers/fishing-king/reference.js';
import raceReference from '../../solvers/rabbit-race/reference.js';
import zigzagReference from '../../solvers/zigzag-rabbit/reference.js';
import { arbitrary } from '../api.js';
import { parse } from '../format/reader.js';
import { replay } from '../format/replayer.js';
import { placesFrom } from '../format/schedule.js';
import { definedInputs } from '../inputs/defined.js';
import { compareInputs } from '../model/case.js';
import { widen } from '../model/coverage.js';

const SILENT = { tag() {} };
const SEEDED = { seed: 1, numRuns: 500 };
const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
const within = (value, min, max) => Number.isInteger(value) && value >= min && value <= max;
const isDistinct = (values) => new Set(values).size === values.length;

// The statements' rules once more, owing nothing to the formats.
function isLegalSea(text) {
  const [[rows, columns, count], ...sharks] = linesOf(text);
  const fits = ([r, c, s, d, z]) =>
    within(r, 1, rows) && within(c, 1, columns) && within(s, 0, 1000) && within(d, 1, 4) && within(z, 1, 1e4);
  const apart = isDistinct(sharks.map(([r, c]) => r * 1000 + c)) && isDistinct(sharks.map((shark) => shark[4]));
  return within(rows, 2, 100) && within(columns, 2, 100) && sharks.length === count && sharks.every(fits) && apart;
}

function isLegalRace(text) {
  const [[count], [first, rows, columns, rabbits, ...pairs], ...commands] = linesOf(text);
  const distances = new Map(pairs.flatMap((pid, at) => (at % 2 ? [] : [[pid, pairs[at + 1]]])));
  const fits = ([code, a, b]) =>
    code === 200
      ? within(a, 1, 100) && within(b, 1, 1e6)
      : code === 300 && distances.has(a) && within(b, 1, 1e9) && !!distances.set(a, distances.get(a) * b);
  const ends = first === 100 && commands.length === count - 1 && commands.pop().join() === '400';
  const few = [200, 300].every((kind) => commands.filter(([code]) => code === kind).length <= 2000);
  const sized =
    within(rows, 2, 1e5) &&
    within(columns, 2, 1e5) &&
    within(rabbits, 1, 2000) &&
    pairs.length === 2 * rabbits &&
    distances.size === rabbits;
  return (
    ends &&
    few &&
    sized &&
    commands.every(fits) &&
    [...distances].every(([pid, distance]) => within(pid, 1, 1e7) && within(distance, 1, 1e9))
  );
}

function isLegalWalk(text) {
  const [side, count, moves] = text.trim().split(/\s/);
  const at = { row: 1, column: 1 };
  const stays = (move) => {
    at['UD'.includes(move) ? 'row' : 'column'] += 'DR'.includes(move) ? 1 : -1;
    return 'UDLR'.includes(move) && within(at.row, 1, +side) && within(at.column, 1, +side);
  };
  return within(+side, 2, 1e5) && within(+count, 1, 3e5) && moves.length === +count && [...moves].every(stays);
}

const PROBLEMS = [
  {
    name: 'fishing-king',
    problem: fishing,
    oracle: fishingOracle,
    reference: fishingReference,
    isLegal: isLegalSea,
    least: '2 2 0\n',
    bounds: { R: [2, 100], C: [2, 100], M: [0, 1e4], r: [1, 100], c: [1, 100], s: [0, 1000], z: [1, 1e4] },
    hash: '248b0d4a76a1',
  },
  {
    name: 'rabbit-race',
    problem: race,
    oracle: raceOracle,
    reference: raceReference,
    isLegal: isLegalRace,
    least: '2\n100 2 2 1 1 1\n400\n',
    bounds: {
      Q: [2, 4002],
      N: [2, 1e5],
      M: [2, 1e5],
      P: [1, 2000],
      pid: [1, 1e7],
      d: [1, 1e9],
      K: [1, 100],
      S: [1, 1e6],
      L: [1, 1e9],
    },
    hash: 'fcf388b7d318',
  },
  {
    name: 'zigzag-rabbit',
    problem: zigzag,
    oracle: zigzagOracle,
    reference: zigzagReference,
    isLegal: isLegalWalk,
    least: '2 1\nD\n',
    bounds: { N: [2, 1e5], K: [1, 3e5] },
    hash: 'be0a789e145d',
  },
];

describe.each(PROBLEMS)('$name', ({ name, problem, oracle, reference, isLegal, least, bounds, hash }) => {
  const cases = arbitrary(problem);
  const inputs = definedInputs(name, problem);

  it('has an oracle and a reference that pass the samples', () => {
    expect(problem.samples.length).toBeGreaterThan(1);
    for (const { input, output } of problem.samples) {
      const { value } = parse(problem.format, input);
      expect([`${oracle.solve(value, SILENT)}\n`, `${reference.solve(value, SILENT)}\n`]).toEqual([output, output]);
    }
  });

  it('has a reference that equals the oracle', () => {
    const affordable = cases.filter(({ value }) => oracle.cost(value) < 1e6);
    fc.assert(
      fc.property(affordable, ({ value }) => reference.solve(value, SILENT) === oracle.solve(value, SILENT)),
      SEEDED,
    );
  });

  it('parses what it prints, and replays what it parses', () => {
    const roundTrip = ({ text, value }) => {
      const parsed = parse(problem.format, text);
      expect([parsed.text, parsed.value, replay(problem.format, parsed.entries).text]).toEqual([text, value, text]);
    };
    fc.assert(fc.property(cases, roundTrip), SEEDED);
  });

  it('shrinks only to legal, smaller cases', () => {
    let shrunk = 0;
    const shrinksWell = (drawn) => {
      const steps = [...cases.shrink(drawn).take(60)];
      shrunk += Number(steps.length > 0);
      // Only the least case of all has nothing below it.
      expect(steps.length === 0, drawn.text).toBe(drawn.text === least);
      return steps.every(({ value }) => isLegal(value.text) && compareInputs(value.text, drawn.text) < 0);
    };
    fc.assert(fc.property(cases, shrinksWell), { ...SEEDED, numRuns: 100 });
    expect(shrunk).toBeGreaterThan(80);
  });

  it('replays any values as a legal case', () => {
    const scrambled = (drawn, values) => {
      const edit = parse(problem.format, drawn.text).entries.map(({ field, value }, at) => ({
        field,
        value: values[at] ?? value,
      }));
      return isLegal(replay(problem.format, edit).text);
    };
    fc.assert(
      fc.property(cases, fc.array(fc.option(fc.integer({ min: -3, max: 12 })), { minLength: 20 }), scrambled),
      SEEDED,
    );
  });

  it('reaches every bound and leaves none', async () => {
    const reaches = new Map();
    for (const [lane, count] of Object.entries({ small: 3000, medium: 100, large: 8 })) {
      const drawn = await inputs.draw('1', lane, placesFrom(0, count));
      for (const [field, range] of drawn.flatMap(({ ranges }) => [...ranges])) widen(reaches, field, range);
      expect(drawn).toHaveLength(count);
      expect(drawn.filter(({ text }) => !isLegal(text))).toEqual([]);
    }
    expect(Object.fromEntries([...reaches].map(([field, { lowest, highest }]) => [field, [lowest, highest]]))).toEqual(
      bounds,
    );
  });

  // A resumed run, and the shards of one, rely on a seed's cases staying the same.
  it('draws the same cases on every machine', async () => {
    const drawn = [
      ...(await inputs.draw('1', 'small', placesFrom(0, 100))),
      ...(await inputs.draw('1', 'medium', placesFrom(0, 10))),
    ];
    expect(
      createHash('sha256')
        .update(drawn.map(({ text }) => text).join())
        .digest('hex')
        .slice(0, 12),
    ).toBe(hash);
  });
});

it('gives the bonus by where a rabbit stands at the end', () => {
  const { value } = parse(race.format, '3\n100 5 4 2 1 5 2 3\n200 6 9\n400\n');
  expect([raceOracle.solve(value, SILENT), raceReference.solve(value, SILENT)]).toEqual([29, 29]);
});

it('has a full sea in which no sharks meet', () => {
  expect(fishing.hints).not.toEqual([]);
  for (const hint of fishing.hints) {
    const { value } = parse(
      fishing.format,
      hint(() => 0.3),
    );
    const tags = new Set();
    fishingOracle.solve(
      {
        ...value,
        columns: 100,
        sharks: value.sharks.filter(({ row, column }) => (value.sharks[0].direction > 2 ? row : column) === 50),
      },
      { tag: (tag) => tags.add(tag) },
    );
    expect([value.sharks.length, tags.has('two sharks met')]).toEqual([10_000, false]);
  }
});

it.each([
  [fishing, '2 2 1\n1 1 1001 1 1\n', 'line 2: s is 1001, above 1000'],
  [fishing, '2 2 2\n1 1 1 1 1\n\n1 1 1 1 2\n', 'line 4: c is 1, but another shark starts there'],
  [fishing, '2 2 2\n1 1 1 1 1\n1 2 1 1 1\n', 'line 3: z is 1, but another shark has that size'],
  [fishing, '2 2 1\n1 1 1 1\n', 'line 2: the line ends where z should follow'],
  [fishing, '2 2 1\n', 'line 1: the input ends where r should follow'],
  [fishing, '2 2 0\n7\n', 'line 2: found "7" where the input should end'],
  [fishing, '2 2.0 0\n', 'line 1: C is "2.0", not a plain whole number'],
  [race, '3\n100 2 2 1 1 1000\n300 1 1000001\n400\n', 'line 3: L is 1000001, above 1000000'],
  [race, '3\n100 2 2 1 1 1\n300 2 1\n400\n', 'line 3: pid of 300 is "2", not one of 1'],
  [zigzag, '2 2\nDD\n', 'line 2: move is "D" at letter 2, where only "UR" are legal'],
  [zigzag, '2 1\nDU\n', 'line 2: move is "DU", which has 2 letters, not 1'],
])('names the line, the field and the bound of an illegal input (%#)', (problem, text, message) => {
  expect(() => parse(problem.format, text)).toThrow(message);
});

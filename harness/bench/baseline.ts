// What the engine is measured against: a uniform generator of small cases, and fast-check's own shrinking.
import fc from 'fast-check';
import { build } from '../build/build.js';
import { prepareHost } from '../build/host.js';
import { cpp } from '../build/languages/cpp.js';
import type { Host } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { sameTokens } from '../judge/checker.js';

const CASES = 3000;
const upTo = (max: number, min = 1): fc.Arbitrary<number> => fc.noBias(fc.integer({ min, max }));
const listOf = <T>(item: fc.Arbitrary<T>, minLength: number, maxLength: number): fc.Arbitrary<T[]> =>
  fc.noBias(fc.array(item, { minLength, maxLength, size: 'max' }));
const firstOfEach = <T>(items: T[], keyOf: (item: T) => unknown): T[] =>
  items.filter((item, at) => items.findIndex((other) => keyOf(other) === keyOf(item)) === at);

const UNIFORM: Record<string, fc.Arbitrary<string>> = {
  'fishing-king': fc
    .tuple(upTo(8, 2), upTo(8, 2), listOf(fc.tuple(upTo(8), upTo(8), upTo(20, 0), upTo(4), upTo(100)), 0, 12))
    .map(([rows, columns, drawn]) => {
      const inside = drawn.filter(([row, column]) => row <= rows && column <= columns);
      const sharks = firstOfEach(
        firstOfEach(inside, ([row, column]) => `${row} ${column}`),
        (shark) => shark[4],
      );
      return [[rows, columns, sharks.length], ...sharks].map((line) => `${line.join(' ')}\n`).join('');
    }),
  'rabbit-race': fc
    .tuple(
      upTo(8, 2),
      upTo(8, 2),
      listOf(fc.tuple(upTo(20), upTo(20)), 1, 5),
      listOf(fc.tuple(upTo(3, 2), upTo(8), upTo(10)), 0, 6),
    )
    .map(([rows, columns, drawn, commands]) => {
      const rabbits = firstOfEach(drawn, ([pid]) => pid);
      const lines = commands.map(
        ([code, first, second]) =>
          `${code}00 ${code === 2 ? Math.min(first, rabbits.length) : rabbits[first % rabbits.length][0]} ${second}\n`,
      );
      return `${lines.length + 2}\n100 ${rows} ${columns} ${rabbits.length} ${rabbits.flat().join(' ')}\n${lines.join('')}400\n`;
    }),
  'zigzag-rabbit': fc.tuple(upTo(8, 2), listOf(upTo(3, 0), 1, 20)).map(([side, ways]) => {
    const place = [0, 0];
    const moves = ways.map((way) => {
      const axis = way >> 1;
      const forward = place[axis] === 0 || (way % 2 === 0 && place[axis] < side - 1);
      place[axis] += forward ? 1 : -1;
      return 'DURL'[2 * axis + Number(!forward)];
    });
    return `${side} ${moves.length}\n${moves.join('')}\n`;
  }),
};

let preparing: Promise<{ host: Host }> | undefined;

/** Runs a C++ program on our warm runner, so that only generating and shrinking differ. */
export class Rival {
  private constructor(private readonly runner: Runner) {}

  static async of(source: string): Promise<Rival> {
    preparing ??= prepareHost('auto');
    const { host } = await preparing;
    return new Rival(
      new Runner(
        host,
        (await build(source, { host, language: cpp, allowance: { seconds: 1, megabytes: 256 } })).program,
      ),
    );
  }

  async answer(input: string): Promise<string> {
    const [glimpse] = await this.runner.warm([input], 1);
    return glimpse?.kind === 'output' ? glimpse.stdout : '';
  }

  close(): void {
    this.runner.close();
  }
}

/** The shrunk counterexample, if one is found. */
export async function uniformSearch(
  problem: string,
  right: Rival,
  wrong: Rival,
  seed: number,
): Promise<string | undefined> {
  const agree = fc.asyncProperty(UNIFORM[problem], async (input) =>
    sameTokens(await right.answer(input), await wrong.answer(input)),
  );
  return (await fc.check(agree, { seed, numRuns: CASES })).counterexample?.[0];
}

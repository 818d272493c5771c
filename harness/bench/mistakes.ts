import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { shareOut } from '../base/collections.js';
import { packagePath } from '../bundle.js';
import { CHECK_SECONDS } from '../cli/check.js';
import { parse } from '../format/reader.js';
import { formatOf } from '../inputs/defined.js';
import { countTokens } from '../model/case.js';
import { loadDefinition } from '../problem/definitions.js';
import { Rival, uniformSearch } from './baseline.js';
import { type Planted, plantedMistakes, rightPrograms } from './planted.js';
import { check, median, printTable, printTargets, scratch } from './tools.js';

type Size = [tokens: number, bytes: number];

const KNOWN_FILE = packagePath('harness/bench/smallest-known.json');
/** An input is small if it has fewer tokens than this, and no token is a long string. */
const SMALL: Size = [50, 500];

/** These fail only where K > P, so they are searched with `--strict`. */
const BEYOND_STATEMENT = ['rabbit-race/own-score-in-32-bits', 'rabbit-race/jumps-in-16-bits'];

const sizeOf = (text: string): Size => [countTokens(text), text.length];
const bySize = (a: Size, b: Size): number => a[0] - b[0] || a[1] - b[1];
const isSmall = ([tokens, bytes]: Size): boolean => tokens < SMALL[0] && bytes < SMALL[1];

interface Measured {
  readonly name: string;
  readonly passesSamples: boolean;
  readonly seconds: number[];
  readonly sizes: Size[];
  readonly uniformSizes: Size[];
  readonly illegal: number;
}

async function measure({ problem, name, source }: Planted, seeds: readonly number[]): Promise<Measured> {
  const file = path.join(scratch(), 'planted.cpp');
  writeFileSync(file, source);
  const { definition } = await loadDefinition(packagePath('generators', `${problem}.ts`));
  const isBeyond = BEYOND_STATEMENT.includes(name);
  const isSample = (text: string): boolean => (definition.samples ?? []).some(({ input }) => input === text);
  const isLegal = (text: string): boolean => {
    try {
      return (
        'format' in definition &&
        parse(formatOf(definition), text).text === text &&
        (isBeyond || !parse(formatOf(definition), text).beyond || isSample(text))
      );
    } catch {
      return false;
    }
  };
  const rightSource = rightPrograms().find((each) => each.problem === problem)?.source ?? '';
  const [right, wrong] = await Promise.all([rightSource, source].map(Rival.of));
  const measured = {
    name,
    passesSamples: true,
    seconds: [] as number[],
    sizes: [] as Size[],
    uniformSizes: [] as Size[],
    illegal: 0,
  };
  for (const { input, output } of definition.samples ?? [])
    measured.passesSamples &&= (await wrong.answer(input)) === output;
  for (const seed of seeds) {
    const { counterexample, seconds } = await check(
      problem,
      file,
      '--seed',
      String(seed),
      '--jobs',
      '1',
      ...(isBeyond ? ['--strict'] : []),
    );
    if (counterexample) {
      measured.seconds.push(seconds);
      measured.sizes.push(sizeOf(counterexample.input));
      measured.illegal += Number(!isLegal(counterexample.input));
    }
    const uniform = source === rightSource ? undefined : await uniformSearch(problem, right, wrong, seed);
    if (uniform) measured.uniformSizes.push(sizeOf(uniform));
  }
  for (const rival of [right, wrong]) rival.close();
  return measured;
}

const measureAll = (programs: readonly Planted[], seeds: readonly number[]): Promise<Measured[]> =>
  shareOut(Array.from({ length: availableParallelism() }), programs, (program) => measure(program, seeds));

/** `words` may be parts of names to keep, `--seeds=N`, and `--update` to record sizes below the smallest known. */
export async function benchMistakes(words: string[]): Promise<boolean> {
  const seeds = Array.from(
    { length: Number(words.find((word) => word.startsWith('--seeds='))?.slice(8) ?? 5) },
    (_, at) => at + 1,
  );
  const filters = words.filter((word) => !word.startsWith('--'));
  const isChosen = ({ name }: Planted): boolean =>
    filters.length === 0 || filters.some((filter) => name.includes(filter));
  const wrong = await measureAll(plantedMistakes().filter(isChosen), seeds);
  const right = await measureAll(rightPrograms().filter(isChosen), seeds);

  const known: Record<string, Size> = JSON.parse(readFileSync(KNOWN_FILE, 'utf8'));
  for (const { name, sizes, uniformSizes } of wrong) {
    const [smallest] = [...(known[name] ? [known[name]] : []), ...sizes, ...uniformSizes].sort(bySize);
    if (smallest) known[name] = smallest;
  }
  if (words.includes('--update')) {
    const lines = Object.entries(known).map(([name, size]) => `  ${JSON.stringify(name)}: [${size.join(', ')}]`);
    writeFileSync(KNOWN_FILE, `{\n${lines.sort().join(',\n')}\n}\n`);
  }

  const shown = (sizes: Size[]): string => [...new Set(sizes.toSorted(bySize).map((size) => size.join('/')))].join(' ');
  await printTable([
    [
      'mistake',
      'samples',
      'found',
      'median s',
      'worst s',
      'tokens/bytes',
      'smallest known',
      'uniform found',
      'fast-check shrank to',
    ],
    ...wrong.map(({ name, passesSamples, seconds, sizes, uniformSizes }) => [
      ...[
        name,
        passesSamples ? 'pass' : 'fail',
        `${sizes.length}`,
        median(seconds)?.toFixed(2) ?? '',
        sizes.length ? Math.max(...seconds).toFixed(2) : '',
      ],
      ...[shown(sizes), known[name]?.join('/') ?? '', `${uniformSizes.length}`, shown(uniformSizes)],
    ]),
  ]);

  const runs = wrong.length * seeds.length;
  const outcomes = (key: 'sizes' | 'uniformSizes') =>
    wrong.flatMap((each) => each[key].map((size) => ({ size, best: known[each.name] })));
  const atBest = (all: ReturnType<typeof outcomes>): [number, number] => {
    const small = all.filter(({ best }) => isSmall(best));
    return [small.filter(({ size, best }) => bySize(size, best) === 0).length, small.length];
  };
  const [ours, uniform] = [outcomes('sizes'), outcomes('uniformSizes')];
  const [minimal, small] = atBest(ours);
  const worstLarge = Math.max(
    1,
    ...ours
      .filter(({ best }) => !isSmall(best))
      .map(({ size, best }) => Math.max(size[0] / best[0], size[1] / best[1])),
  );
  const inTime = wrong.flatMap(({ seconds }) => seconds).filter((seconds) => seconds <= CHECK_SECONDS).length;
  const typical = median(wrong.flatMap(({ seconds }) => seconds));
  const faults =
    wrong.reduce((sum, { illegal }) => sum + illegal, 0) + right.reduce((sum, { sizes }) => sum + sizes.length, 0);
  console.log(
    `${wrong.filter(({ passesSamples }) => passesSamples).length} of ${wrong.length} mistakes pass the samples.`,
  );
  console.log(
    `The uniform generator found ${uniform.length} of ${runs}; fast-check shrank ${atBest(uniform).join(' of ')} to the smallest known.\n`,
  );
  return printTargets([
    ['found within 10 s', `${inTime} of ${runs}`, 'all', inTime === runs],
    ['median time to the first failure', `${typical?.toFixed(3)} s`, '< 0.1 s', typical < 0.1],
    ['shrunk to the smallest known, where that is small', `${minimal} of ${small}`, '≥ 95%', minimal >= 0.95 * small],
    ['where only large inputs fail, at worst', `${worstLarge.toFixed(2)}×`, '≤ 2×', worstLarge <= 2],
    ['illegal inputs, and right programs accused', `${faults}`, 'none', faults === 0],
  ]);
}

// Samples are where people's tools leave them.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { isFolder, namesIn, writeAtomic } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { readData } from '../../build/source.js';
import type { ClassicOrigin } from '../../model/problem.js';
import { readSamples } from '../layout.js';
import { findCph } from './cph.js';
import type { SampleFinder, SampleStore } from './store.js';

/** Numbered pairs of files beside the program. `namesOf` gives the names of one pair. */
const numbered =
  (namesOf: (stem: string, number: string) => [input: string, output: string]): SampleFinder =>
  (folder, source) => {
    const filesOf = (number: string): string[] =>
      namesOf(path.parse(source).name, number).map((name) => path.join(folder, name));
    const numbers = namesIn(folder)
      .flatMap(
        (name) =>
          /(\d+)\.\w+$/
            .exec(name)
            ?.slice(1)
            .filter((number) => filesOf(number).includes(path.join(folder, name))) ?? [],
      )
      .sort((a, b) => Number(a) - Number(b));
    const pairs = [...new Set(numbers)].map(filesOf).filter(([input]) => existsSync(input));
    if (pairs.length === 0) return undefined;
    const samples = pairs.map(([input, output]) => ({
      name: path.basename(input),
      input: readData(input, LIMITS.inputBytes),
      // An editor saves an empty file where no answer was typed.
      output: (existsSync(output) && readData(output, LIMITS.outputBytes)) || undefined,
    }));
    return {
      files: pairs.flat(),
      samples: samples.filter(({ input }) => input.trim() !== ''),
      keep: (input, output) => writePair(filesOf(String(Number(numbers.at(-1)) + 1)), input, output),
    };
  };

function writePair([inputFile, outputFile]: readonly string[], input: string, output: string | undefined): string {
  if (output !== undefined) writeAtomic(outputFile, output);
  writeAtomic(inputFile, input);
  return inputFile;
}

const findCpEditor = numbered((stem, number) => [`${stem}_${number}.in`, `${stem}_${number}.ans`]);
const findCompetiTest = numbered((stem, number) => [`${stem}_input${number}.txt`, `${stem}_output${number}.txt`]);

/** Those that name the program come first, since one folder may hold a whole contest. */
const FINDERS: readonly SampleFinder[] = [findCph, findCpEditor, findCompetiTest];

/** A folder of `<name>.in` and `<name>.out`, as oj writes them. It need not exist. */
function folderStore(given: string): SampleStore {
  const samples = readSamples(given);
  const inner = path.join(given, 'test');
  const folder = isFolder(inner) ? inner : given;
  return {
    samples,
    files: [given, inner].flatMap((place) =>
      namesIn(place)
        .filter((name) => /\.(in|out|ans)(\.|$)/.test(name))
        .map((name) => path.join(place, name)),
    ),
    keep: (input, output, id) =>
      writePair(
        ['in', 'out'].map((ending) => path.join(folder, `banrye-${id}.${ending}`)),
        input,
        output,
      ),
  };
}

/** `named` is the folder of --samples. */
export function findSamples(source: string, named?: string): SampleStore {
  const folder = named ?? path.dirname(source);
  for (const find of FINDERS) {
    const store = find(folder, source);
    if (store) return store;
  }
  return folderStore(named ?? path.join(folder, 'test'));
}

export const samplesOfOrigin = ({ samplesOf, samples }: ClassicOrigin): Omit<SampleStore, 'keep'> =>
  samplesOf ? findSamples(samplesOf, samples) : samples ? folderStore(samples) : { samples: [], files: [] };

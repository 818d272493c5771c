// Samples that are kept as pairs of files: an input and its answer.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { isFolder, namesIn } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { writeNew } from '../../base/own-files.js';
import { readData } from '../../build/source.js';
import { readSamples } from '../layout.js';
import type { SampleStore } from './store.js';

export function writePair(
  [inputFile, outputFile]: readonly string[],
  input: string,
  output: string | undefined,
): string {
  writeNew([
    { file: outputFile, content: output },
    { file: inputFile, content: input },
  ]);
  return inputFile;
}

/** Numbered pairs in or below a folder. `namesOf` gives the names of one pair. Undefined if there is none. */
export function numberedStore(
  folder: string,
  namesOf: (number: string) => [input: string, output: string],
): SampleStore | undefined {
  const filesOf = (number: string): string[] => namesOf(number).map((name) => path.join(folder, name));
  const numbers = filesOf('1')
    .map((file) => path.dirname(file))
    .flatMap((place) =>
      namesIn(place).flatMap((name) =>
        (name.match(/\d+/g) ?? []).filter((number) => filesOf(number).includes(path.join(place, name))),
      ),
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
}

/** A folder of `<name>.in` and `<name>.out`, as oj writes them. It need not exist. */
export function folderStore(given: string): SampleStore {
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

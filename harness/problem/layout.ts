// A problem folder as testcase.ac lays it out, with samples as `oj` writes them.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { messageOf, UserError } from '../base/errors.js';
import { parseWith } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { languageByExtension } from '../build/languages/index.js';
import { decodeText, readData, readUserFile } from '../build/source.js';
import type { Sample } from '../model/problem.js';

const USES_TESTLIB = /^\s*#\s*include\s*[<"]testlib\.h[>"]/m;

const metadataSchema = z.looseObject({
  title: z.coerce.string().optional(),
  timeLimitMs: z.number().positive().optional(),
  memoryLimitMb: z.number().positive().optional(),
  isSpecialJudge: z.boolean().optional(),
  outputOnly: z.boolean().optional(),
  codes: z.record(z.string(), z.string()).nullish(),
});

export interface Layout {
  readonly metadata: z.infer<typeof metadataSchema>;
  /** Right solutions, those that are quickest to run first. */
  readonly solutions: string[];
  readonly generators: string[];
  readonly singles: string[];
  readonly validator?: string;
  readonly checker?: string;
  readonly samples: Sample[];
}

const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

const filesIn = (folder: string): string[] =>
  existsSync(folder)
    ? readdirSync(folder, { withFileTypes: true })
        .filter((entry) => !entry.isDirectory())
        .map(({ name }) => name)
        .sort(byName)
    : [];

/** The fixed inputs in a folder and in its `test`, each with its answer where there is one. */
export function readSamples(folder: string): Sample[] {
  const isInput = (name: string): boolean =>
    /\.in(\.|$)/.test(name) || (name.startsWith('testcase') && !/\.out(\.|$)/.test(name) && !languageByExtension(name));
  const samples = [folder, path.join(folder, 'test')].flatMap((place) =>
    filesIn(place)
      .filter(isInput)
      .map((name): Sample => {
        const answer = path.join(place, name.replace(/\.in(?=\.|$)/, '.out'));
        const input = readData(path.join(place, name), LIMITS.inputBytes);
        const hasAnswer = path.basename(answer) !== name && existsSync(answer);
        return { name, input, output: hasAnswer ? readData(answer, LIMITS.outputBytes) : undefined };
      }),
  );
  return samples.sort((a, b) => a.input.length - b.input.length);
}

function readMetadata(file: string): Layout['metadata'] {
  if (!existsSync(file)) return {};
  try {
    return parseWith(metadataSchema, parseYaml(readData(file, LIMITS.sourceBytes)) ?? {});
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}`);
  }
}

export function readLayout(folder: string): Layout {
  const names = filesIn(folder);
  const programs = (prefix: string): string[] =>
    names.filter((name) => name.startsWith(prefix) && languageByExtension(name)).map((name) => path.join(folder, name));
  const isNative = (file: string): number => Number(languageByExtension(file)?.sanitizable === true);
  const solutions = programs('correct').sort((a, b) => isNative(b) - isNative(a));
  if (solutions.length === 0) {
    const unread = names.find((name) => name.startsWith('correct'));
    const why = unread ? `${unread} is in a language that banrye does not run` : 'it needs a file named correct_*';
    throw new UserError(`${folder} has no right solution: ${why}`);
  }
  const metadata = readMetadata(path.join(folder, 'metadata.yaml'));
  const samples = metadata.outputOnly ? [{ name: 'the empty input', input: '' }] : readSamples(folder);
  const [generators, singles] = [programs('generator'), programs('singlegen')];
  if (generators.length + singles.length + samples.length === 0) {
    throw new UserError(`${folder} has no inputs: it needs a generator_*, a singlegen_* or a *.in file`);
  }
  const [checker] = programs('checker.');
  if (metadata.isSpecialJudge && !checker) {
    throw new UserError(
      `${folder} allows several answers (isSpecialJudge) but has no checker.cpp, so a right program could be accused`,
    );
  }
  return {
    metadata,
    solutions,
    generators,
    singles,
    validator: programs('validator.')[0],
    checker,
    samples,
  };
}

/** For a program that includes testlib.h, the header's folder: one of `include`, or one at or above its own. */
export function testlibFor(file: string, include: readonly string[]): string | undefined {
  if (!USES_TESTLIB.test(decodeText(readUserFile(file, LIMITS.sourceBytes)).text)) return undefined;
  const places = [...include];
  for (let folder = path.dirname(file), last = ''; folder !== last; last = folder, folder = path.dirname(folder)) {
    places.push(...['', 'testlib', 'third_party/testlib'].map((inside) => path.join(folder, inside)));
  }
  const found = places.find((place) => existsSync(path.join(place, 'testlib.h')));
  if (found) return found;
  throw new UserError(
    `${file} needs testlib.h, which is not in or above its folder. Give its folder with --include DIR.`,
  );
}

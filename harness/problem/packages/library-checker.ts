// A problem of Library Checker, with its info.toml.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { present } from '../../base/collections.js';
import { languageByExtension } from '../../build/languages/index.js';
import { placesFrom } from '../../format/schedule.js';
import { readSettings } from '../settings.js';
import type { Expectation, PackageProgram, PackageTest } from './contents.js';
import { ACCEPTED, CRASHES, mayFailWith } from './contents.js';
import type { PackageReader } from './package.js';
import { existing, readSample, stagedFolder } from './package.js';

const MEGABYTES = 1024;
const OUTPUT_BYTES = 128 * 2 ** 20;

const schema = z.looseObject({
  title: z.string().optional(),
  timelimit: z.coerce.number().positive(),
  checker: z.string().default('checker.cpp'),
  verifier: z.string().default('verifier.cpp'),
  tests: z.array(z.looseObject({ name: z.string(), number: z.coerce.number().int().nonnegative() })).default([]),
  solutions: z
    .array(
      z.looseObject({
        name: z.string(),
        expect: z.enum(['WA', 'RE', 'TLE']).optional(),
        allow_wa: z.boolean().optional(),
        allow_re: z.boolean().optional(),
        allow_tle: z.boolean().optional(),
        function: z.boolean().optional(),
      }),
    )
    .default([]),
  params: z.record(z.string(), z.union([z.bigint(), z.number(), z.string()])).default({}),
});
type Info = z.infer<typeof schema>;

function expectationOf({ expect, allow_wa, allow_re, allow_tle }: Info['solutions'][number]): Expectation {
  const { permitted } = mayFailWith(
    ...(allow_wa ? (['WA'] as const) : []),
    ...(allow_re ? CRASHES : []),
    ...(allow_tle ? (['TLE'] as const) : []),
  );
  const required = expect === 'RE' ? CRASHES : present([expect]);
  return { permitted: [...new Set([...permitted, ...required])], required: expect ? required : permitted };
}

/** Programs include it as "params.h" or as "../params.h", so it stands in one folder and above another. */
function paramsFolders(params: Info['params']): string[] {
  const lines = Object.entries(params).map(
    ([name, value]) => `#define ${name} ${typeof value === 'bigint' ? `(long long)${value}` : JSON.stringify(value)}\n`,
  );
  const folder = stagedFolder(
    new Map([
      ['params.h', lines.join('')],
      ['below/.keep', ''],
    ]),
  );
  return [folder, path.join(folder, 'below')];
}

/** The headers that all problems share lie at the top of their repository. */
function commonFolder(folder: string): string | undefined {
  const common = path.join(folder, 'common');
  if (existsSync(path.join(common, 'testlib.h'))) return common;
  return folder === path.dirname(folder) ? undefined : commonFolder(path.dirname(folder));
}

const caseName = (generator: string, number: number): string =>
  `${path.parse(generator).name}_${String(number).padStart(2, '0')}`;

export const readLibraryChecker: PackageReader = (folder) => {
  const toml = existing(path.join(folder, 'info.toml'));
  if (!toml) return undefined;
  const info = readSettings(toml, (text) => parseToml(text, { integersAsBigInt: true }), schema);
  const programOf = (...parts: string[]): PackageProgram => {
    const file = path.join(folder, ...parts);
    return { file, language: languageByExtension(file)?.id };
  };
  const tests = info.tests.flatMap(({ name, number }) =>
    placesFrom(0, number).map(
      (at): PackageTest => ({
        name: caseName(name, at),
        input: name.endsWith('.in')
          ? { file: path.join(folder, 'gen', `${caseName(name, at)}.in`) }
          : { generator: path.join(folder, 'gen', name), words: [String(at)] },
      }),
    ),
  );
  const isSample = ({ name }: PackageTest): boolean => name.startsWith('example_');
  const common = commonFolder(folder);
  const added = tests.filter(({ name }) => name.startsWith('banrye_')).length;
  return {
    title: info.title,
    limits: { seconds: info.timelimit, megabytes: MEGABYTES },
    outputBytes: OUTPUT_BYTES,
    include: [...paramsFolders(info.params), ...present([common])],
    borrowed: common && path.dirname(common) !== folder ? { common } : undefined,
    samples: tests
      .filter(isSample)
      .flatMap(({ name, input }) => ('file' in input ? [readSample(name, input.file)] : [])),
    validators: [{ name: info.verifier, ...programOf(info.verifier) }],
    checker: programOf(info.checker),
    contents: {
      solutions: [
        { name: 'correct.cpp', ...programOf('sol', 'correct.cpp'), ...ACCEPTED },
        // One that is only a function needs a grader around it.
        ...info.solutions
          .filter((each) => !each.function && each.name !== 'correct.cpp')
          .map((each) => ({ name: each.name, ...programOf('sol', each.name), ...expectationOf(each) })),
      ],
      tests,
      hasSecretTests: !tests.every(isSample),
      newTests: {
        pathsOf: (number) => ({ input: `gen/${caseName('banrye', added + number - 1)}.in` }),
        advice: (count) =>
          `In info.toml, they need a [[tests]] table with name = "banrye.in" and number = ${added + count}.`,
      },
    },
  };
};

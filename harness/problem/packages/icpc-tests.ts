// The tests of an ICPC package, each with the settings that it inherits from the folders above it.

import path from 'node:path';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { isFolder } from '../../base/files.js';
import { readSettings } from '../settings.js';
import { fillConstants } from './icpc-program.js';
import { wordsSchema } from './icpc-settings.js';
import { cannotJudge, entriesOf, existing } from './package.js';

type Words = readonly string[];

/** The legacy version names one validator. The later one maps each name to its arguments. */
const byValidator = z.union([
  wordsSchema,
  z
    .strictObject({ name: z.string(), flags: wordsSchema.default([]) })
    .transform(({ name, flags }) => ({ [name]: flags })),
  z.record(z.string(), wordsSchema),
]);

const schema = z.looseObject({
  args: wordsSchema.nullish(),
  input_validator_args: byValidator.nullish(),
  input_validator_flags: byValidator.nullish(),
  output_validator_args: wordsSchema.nullish(),
  output_validator_flags: byValidator.nullish(),
});

interface Inherited {
  readonly forInput: Words | Readonly<Record<string, Words>>;
  readonly forOutput: Words;
}

export interface IcpcTest extends Inherited {
  readonly name: string;
  readonly file: string;
  readonly answerFile?: string;
}

function settingsIn(file: string, above: Inherited, constants: Readonly<Record<string, string>>): Inherited {
  if (!existing(file)) return above;
  const parse = (text: string): unknown => parseYaml(fillConstants(text, constants));
  const stated = readSettings(file, parse, schema);
  if (stated.args?.length) throw cannotJudge(file, 'tests that give arguments to a solution');
  const forOutput = stated.output_validator_args ?? stated.output_validator_flags;
  return {
    forInput: stated.input_validator_args ?? stated.input_validator_flags ?? above.forInput,
    forOutput: forOutput ? Object.values(forOutput).flat() : above.forOutput,
  };
}

export function readIcpcTests(data: string, constants: Readonly<Record<string, string>>): IcpcTest[] {
  const inFolder = (folder: string, above: Inherited): Inherited =>
    ['testdata.yaml', 'test_group.yaml'].reduce(
      (settings, name) => settingsIn(path.join(folder, name), settings, constants),
      above,
    );
  const under = (group: string, above: Inherited): IcpcTest[] => {
    const settings = inFolder(path.join(data, group), above);
    return entriesOf(path.join(data, group)).flatMap((entry): IcpcTest[] => {
      const place = path.join(data, group, entry);
      if (entry.endsWith('.files')) throw cannotJudge(place, 'tests that give files to a solution');
      if (isFolder(place)) return under(`${group}/${entry}`, settings);
      if (!entry.endsWith('.in')) return [];
      const stem = place.slice(0, -'.in'.length);
      const name = `${group}/${path.basename(stem)}`;
      return [
        { ...settingsIn(`${stem}.yaml`, settings, constants), name, file: place, answerFile: existing(`${stem}.ans`) },
      ];
    });
  };
  const top = inFolder(data, { forInput: [], forOutput: [] });
  return [...under('sample', top), ...under('secret', top)];
}

export function argumentsFor(validator: string, { forInput }: Inherited): Words {
  if (Array.isArray(forInput)) return forInput;
  const named = Object.entries(forInput).find(([name]) => name === validator || name === path.parse(validator).name);
  return named?.[1] ?? [];
}

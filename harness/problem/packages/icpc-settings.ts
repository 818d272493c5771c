// problem.yaml, in the legacy version and in 2025-09.

import path from 'node:path';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { suggest, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { readData } from '../../build/source.js';
import type { Allowance } from '../../exec/program.js';
import type { Comparing } from '../../judge/checker.js';
import { tokensOf } from '../../model/case.js';
import { readSettings } from '../settings.js';
import type { TimingRule } from './contents.js';
import { cannotJudge, existing } from './package.js';

const VERSIONS = ['legacy', 'legacy-icpc', '2023-07-draft', '2023-07', '2025-09'];
const UNJUDGED: Record<string, string> = {
  scoring: 'a problem that gives scores',
  score: 'a problem that gives scores',
  'multi-pass': 'a multi-pass problem',
  'submit-answer': 'a submit-answer problem',
};
const JUDGED = ['pass-fail', 'interactive', 'default', 'custom'];
const DEFAULTS = { megabytes: 2048, outputMegabytes: 8, legacyFactor: 5, factor: 2, step: 1 };

/** Arguments, as one string or as a list. */
export const wordsSchema: z.ZodType<string[]> = z.union([
  z.array(z.coerce.string()),
  z.union([z.string(), z.number()]).transform((text) => tokensOf(String(text))),
]);
const positive = z.coerce.number().positive().nullish();
const scalar = z.union([z.string(), z.number()]);

const schema = z.looseObject({
  problem_format_version: z.coerce.string().default('legacy'),
  name: z.union([scalar, z.record(z.string(), scalar)]).nullish(),
  type: wordsSchema.nullish(),
  validation: wordsSchema.nullish(),
  validator_flags: wordsSchema.nullish(),
  limits: z
    .looseObject({
      time_limit: positive,
      time_multiplier: positive,
      time_multipliers: z.looseObject({ ac_to_time_limit: positive }).nullish(),
      time_resolution: positive,
      memory: positive,
      output: positive,
    })
    .nullish(),
  constants: z
    .record(z.string(), z.union([scalar, z.looseObject({ value: scalar }).transform(({ value }) => value)]))
    .nullish(),
});

export interface IcpcSettings {
  readonly title?: string;
  readonly isLegacy: boolean;
  readonly isInteractive: boolean;
  /** Whether a legacy package says that it has an output validator of its own. */
  readonly isCustom: boolean;
  readonly outputFlags: readonly string[];
  readonly limits: Partial<Allowance>;
  readonly outputBytes: number;
  readonly timing: TimingRule;
  readonly constants: Readonly<Record<string, string>>;
}

/** DOMjudge and BAPCtools keep the limit in files of their own. */
function limitBeside(folder: string): number | undefined {
  const [own, ini] = ['.timelimit', 'domjudge-problem.ini'].map((name) => existing(path.join(folder, name)));
  if (own) return readSettings(own, Number, z.number({ error: 'it must hold a number of seconds' }).positive());
  const stated = ini && /^\s*timelimit\s*=\s*['"]?([\d.]+)/m.exec(readData(ini, LIMITS.sourceBytes))?.[1];
  return Number(stated) || undefined;
}

export function readIcpcSettings(folder: string): IcpcSettings {
  const file = path.join(folder, 'problem.yaml');
  const stated = existing(file) ? readSettings(file, parseYaml, schema) : schema.parse({});
  const { problem_format_version: version, name, limits } = stated;
  if (!VERSIONS.includes(version))
    throw new UserError(`${file}: problem_format_version ${version} is not known. ${suggest(version, VERSIONS)}`);
  const kinds = [...(stated.type ?? []), ...(stated.validation ?? [])];
  const unjudged = kinds.find((kind) => !JUDGED.includes(kind));
  if (unjudged) throw cannotJudge(file, UNJUDGED[unjudged] ?? `a problem of the unknown kind ${unjudged}`);
  const isLegacy = version.startsWith('legacy');
  const title = name && typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name;
  return {
    title: title?.toString(),
    isLegacy,
    isInteractive: kinds.includes('interactive'),
    isCustom: kinds.includes('custom'),
    outputFlags: stated.validator_flags ?? [],
    limits: { seconds: limits?.time_limit ?? limitBeside(folder), megabytes: limits?.memory ?? DEFAULTS.megabytes },
    outputBytes: (limits?.output ?? DEFAULTS.outputMegabytes) * 2 ** 20,
    timing: {
      factor: isLegacy
        ? (limits?.time_multiplier ?? DEFAULTS.legacyFactor)
        : (limits?.time_multipliers?.ac_to_time_limit ?? DEFAULTS.factor),
      step: limits?.time_resolution ?? DEFAULTS.step,
    },
    constants: Object.fromEntries(Object.entries(stated.constants ?? {}).map(([key, value]) => [key, String(value)])),
  };
}

/** The default output validator, with these flags. */
export function comparingOf(flags: readonly string[], place: string): Comparing {
  const errors: { absolute?: number; relative?: number } = {};
  const switches = new Set<string>();
  for (let at = 0; at < flags.length; at++) {
    const flag = flags[at];
    if (flag === 'case_sensitive' || flag === 'space_change_sensitive') {
      switches.add(flag);
      continue;
    }
    const tolerance = /^float_(?:(absolute|relative)_)?tolerance$/.exec(flag);
    if (!tolerance) throw new UserError(`${place}: the default output validator has no flag ${flag}`);
    const error = Number(flags[++at]);
    if (!(error >= 0)) throw new UserError(`${place}: ${flag} needs a number after it`);
    if (tolerance[1] !== 'relative') errors.absolute = error;
    if (tolerance[1] !== 'absolute') errors.relative = error;
  }
  return {
    ignoreCase: !switches.has('case_sensitive'),
    spacing: switches.has('space_change_sensitive') ? 'strict' : 'ignored',
    errors: Object.keys(errors).length > 0 ? { absolute: 0, relative: 0, ...errors } : undefined,
  };
}

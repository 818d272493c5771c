// The solutions of an ICPC package, with the verdicts that their folders and submissions.yaml ask for.

import path from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { present } from '../../base/collections.js';
import type { Verdict } from '../../model/verdict.js';
import { readSettings } from '../settings.js';
import type { Expectation, PackageSolution } from './contents.js';
import { ACCEPTED, CRASHES, FAILURES, failingWith, mayFailWith } from './contents.js';
import { icpcProgram } from './icpc-program.js';
import type { IcpcSettings } from './icpc-settings.js';
import { entriesOf, existing } from './package.js';

const BY_FOLDER: Record<string, Expectation> = {
  accepted: ACCEPTED,
  wrong_answer: failingWith('WA'),
  time_limit_exceeded: failingWith('TLE'),
  run_time_error: failingWith(...CRASHES),
  run_time_exception: failingWith(...CRASHES),
  brute_force: failingWith('TLE', ...CRASHES),
  rejected: failingWith(...FAILURES),
};
/** The legacy version lets a solution that is too slow be wrong too, and one that crashes be anything. */
const LEGACY: Record<string, Partial<Expectation>> = {
  time_limit_exceeded: { permitted: ['OK', 'WA', 'TLE'] },
  run_time_error: { permitted: ['OK', ...FAILURES] },
};

const VERDICTS_OF = { AC: ['OK'], WA: ['WA'], TLE: ['TLE'], RTE: CRASHES } as const;
const verdicts = z
  .array(z.enum(['AC', 'WA', 'TLE', 'RTE']))
  .transform((names): Verdict[] => names.flatMap((name) => VERDICTS_OF[name]));
const schema = z.record(
  z.string(),
  z
    .looseObject({
      language: z.string().optional(),
      entrypoint: z.string().optional(),
      permitted: verdicts.optional(),
      required: verdicts.optional(),
    })
    .nullable(),
);

export function readIcpcSolutions(submissions: string, { isLegacy, constants }: IcpcSettings): PackageSolution[] {
  const file = existing(path.join(submissions, 'submissions.yaml'));
  const rules = Object.entries(file ? readSettings(file, parseYaml, schema) : {});
  return entriesOf(submissions).flatMap((group) =>
    entriesOf(path.join(submissions, group)).map((entry): PackageSolution => {
      const name = `${group}/${entry}`;
      const matching = rules.filter(([glob]) => picomatch(glob)(name) || picomatch(glob)(group));
      // A rule under the folder's own name replaces its default. All others must hold as well.
      const own = matching.find(([glob]) => glob === group)?.[1];
      const usual = { ...(BY_FOLDER[group] ?? mayFailWith(...FAILURES)), ...(isLegacy && LEGACY[group]) };
      const all = present(matching.map(([, rule]) => rule ?? undefined));
      const permitted = (own?.permitted ?? usual.permitted).filter((verdict) =>
        all.every((rule) => rule.permitted?.includes(verdict) ?? true),
      );
      const required = all.findLast((rule) => rule.required)?.required ?? usual.required;
      const { language, entrypoint } = Object.assign({}, ...all);
      return {
        name,
        permitted,
        required,
        ...icpcProgram(path.join(submissions, name), { constants, language, entrypoint }),
      };
    }),
  );
}

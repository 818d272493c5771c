// The validator of `--validator`, or of a problem that `new` has kept.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { classify } from '../exec/classify.js';
import type { Host, Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { legalLayoutOf, programValidator, type ValidatorPlan } from '../inputs/validators.js';
import type { Sample } from '../model/problem.js';
import type { Programs } from './programs.js';

/** A validator that takes longer over a sample or a small case is taken to hang. */
const PATIENCE_SECONDS = 4;
const CONVENTION = 'A validator reads one input on standard input, and exits with 0 or 42 if that is legal.';

async function requireUsable(
  host: Host,
  { name, program }: { name: string; program: Program },
  samples: readonly Sample[],
  probe: string | undefined,
): Promise<void> {
  const runner = new Runner(host, program);
  try {
    const ending = probe === undefined ? undefined : await runner.fresh({ input: probe, cpuSeconds: PATIENCE_SECONDS });
    if (ending && classify({ ...ending, seconds: 0 }, program).verdict === 'TLE')
      throw new UserError(
        `the validator ${name} does not end within ${PATIENCE_SECONDS} s on ${JSON.stringify(probe?.slice(0, 60))}. ${CONVENTION}`,
      );
    for (const sample of samples)
      await legalLayoutOf(sample.input, [programValidator(name, runner)]).catch((error) => {
        throw error instanceof UserError
          ? new UserError(`the validator refuses the sample ${sample.name}: ${error.message}\n${CONVENTION}`)
          : error;
      });
  } finally {
    runner.close();
  }
}

/** Throws `UserError` for a validator that does not compile, hangs or refuses a sample. */
export async function givenValidatorOf(programs: Programs, file: string): Promise<ValidatorPlan> {
  const [program, probes] = await Promise.all([programs.validator(file), programs.probes()]);
  const plan = { name: path.basename(file), kind: 'program', program } as const;
  await requireUsable(programs.preparation.host, plan, programs.description.samples, probes.at(0)?.input);
  return plan;
}

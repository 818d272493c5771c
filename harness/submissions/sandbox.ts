import path from 'node:path';
import { UserError } from '../base/errors.js';
import { type SandboxChoice, whyNoSandbox } from '../build/host.js';
import { isSubmission } from './receipt.js';

/** Other people's code runs unconfined only if the user says so. `what` names that code. */
export async function requireSandbox(what: string, choice: SandboxChoice): Promise<void> {
  const whyNot = choice === 'off' ? undefined : await whyNoSandbox();
  if (whyNot)
    throw new UserError(
      `${what} is other people's code, and there is no sandbox to run it in: ${whyNot}. It could do whatever you can. If you trust it, give --sandbox off.`,
    );
}

/** Refuses if any of the checked-in files came with a class and would run unconfined. */
export async function requireSandboxFor(files: readonly string[], choice: SandboxChoice): Promise<void> {
  const submission = files.find(isSubmission);
  if (submission) await requireSandbox(`${path.basename(submission)} came with a class, so it`, choice);
}

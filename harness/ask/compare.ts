// Two brute forces that differ are each shown the input, once. Neither is told the other's answer, which it might copy.

import { UserError } from '../base/errors.js';
import { withSettledCases } from '../check/problem.js';
import type { Settling } from '../check/settling.js';
import type { ClassicOrigin } from '../model/problem.js';
import { replyTo } from './command.js';
import { examined, type Interview } from './interview.js';
import { BRUTE_FORCES, fenced, requestFor } from './requests.js';
import type { Shelf } from './shelf.js';
import { DISPUTED_INPUT } from './tasks.js';

/** The check that follows settles the problem again, and says then what is to be said of its format. */
export async function disputedInput(check: Settling, stated: ClassicOrigin): Promise<string | undefined> {
  const { origin } = await withSettledCases({ ...check, notice: () => {} }, stated, undefined);
  const session = await check.session();
  return (await session.idlest.run(DISPUTED_INPUT, await (await session.open(origin)).plan, null)).result;
}

export async function askAboutDispute(interview: Interview, shelf: Shelf, input: string): Promise<void> {
  const { command, subject, exam, notice } = interview;
  notice(`the brute forces differ on ${JSON.stringify(input.slice(0, 80))}, so the model is asked about that input`);
  const reconsider = async (role: (typeof BRUTE_FORCES)[number]): Promise<void> => {
    const program = shelf.uneditedText(role);
    if (program === undefined) return;
    const failure = [
      `It passes the samples, but another brute force gives another answer to this input:\n${fenced(input)}`,
      await exam.behaviourOf(shelf.fileOf(role), input),
      'Either may be the wrong one. Work this input out by hand from the statement. Then reply with your program, corrected if it is wrong, and unchanged if it is right or the input is illegal.',
    ].join('\n');
    try {
      const reply = await replyTo(requestFor(role, 'dispute', subject, { program, failure }), command);
      const replied = await examined(exam, role, reply);
      if (replied.failure === undefined) shelf.save(role, replied.program);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (!command.interrupt.aborted) notice(`${role}.py stays as it is, since ${error.message}`);
    }
  };
  await Promise.all(BRUTE_FORCES.map(reconsider));
}

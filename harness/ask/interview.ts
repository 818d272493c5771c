// Asks for one judge until a reply passes the samples.

import { leastBy } from '../base/collections.js';
import { type Command, replyTo } from './command.js';
import type { Exam } from './exam.js';
import { programsIn } from './reply.js';
import { type Role, requestFor, type Setback, type Subject } from './requests.js';

export const TRIES = 3;
const QUOTED_LETTERS = 120;

export interface Interview {
  readonly command: Command;
  readonly subject: Subject;
  readonly exam: Exam;
  notice(message: string): void;
}

export type Replied = { readonly program: string; readonly failure?: undefined } | Setback;

/** The first program of a reply that passes, or else the failure of the longest. */
export async function examined(exam: Exam, role: Role, reply: string): Promise<Replied> {
  const setbacks: Required<Setback>[] = [];
  for (const program of programsIn(reply)) {
    const failure = await exam.failureOf(role, program);
    if (failure === undefined) return { program };
    setbacks.push({ program, failure });
  }
  if (setbacks.length > 0) return leastBy(setbacks, ({ program }) => -program.length);
  const start = JSON.stringify(reply.trim().slice(0, QUOTED_LETTERS));
  return { failure: `The reply holds no Python program. It starts with ${start}.` };
}

/** The request goes out at once, and its reply is tried when `ready` has resolved. */
export async function askFor(
  { command, subject, exam, notice }: Interview,
  role: Role,
  ready?: Promise<unknown>,
): Promise<Replied> {
  let setback: Setback | undefined;
  for (let attempt = 1; ; attempt++) {
    const reply = await replyTo(requestFor(role, `try ${attempt}`, subject, setback), command);
    await ready;
    const replied = await examined(exam, role, reply);
    if (replied.failure === undefined || attempt === TRIES) return replied;
    setback = replied;
    notice(`asking again for ${role}.py. ${replied.failure.split(/(?: It gives)?:?\n/)[0]}`);
  }
}

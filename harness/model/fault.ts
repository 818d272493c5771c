import type { Judge } from './verdict.js';
import type { Warning } from './warning.js';

/** A case on which the problem's own programs broke. It counts neither for nor against a candidate. */
export interface Fault {
  readonly who: Judge | 'checker' | 'interactor' | 'generator' | 'validator';
  readonly code: 'failed' | 'timed-out' | 'unsound' | 'illegal-input' | 'refused-sample' | 'not-followed';
  /** For people. It follows "the oracle", or whoever it was. */
  readonly reason: string;
  readonly input: string;
}

const KEPT_INPUT_LENGTH = 2000;

/** The first fault of each program under each code. */
export class FaultLog {
  private readonly first = new Map<string, Fault>();

  get all(): Fault[] {
    return [...this.first.values()];
  }

  add(fault: Fault): void {
    const key = `${fault.who} ${fault.code}`;
    if (!this.first.has(key)) this.first.set(key, { ...fault, input: fault.input.slice(0, KEPT_INPUT_LENGTH) });
  }

  /** Empties the log. */
  take(): Fault[] {
    const { all } = this;
    this.first.clear();
    return all;
  }
}

export const illegalInput = (input: string, why: string): Fault => ({
  who: 'generator',
  code: 'illegal-input',
  reason: `made an illegal input (${why})`,
  input,
});

export function faultWarning({ who, code, reason, input }: Fault): Warning {
  if (code === 'not-followed') return { code, message: `the ${who} ${reason}` };
  const on = input && input.length <= 200 ? ` on ${JSON.stringify(input)}` : '';
  if (code === 'unsound')
    return { code: 'oracle-unsound', message: `the ${who} ${reason}${on}. It answers no such case.` };
  return {
    code: `${who}-failed`,
    message: `the ${who} ${reason}${on}. Such cases count neither for nor against a candidate.`,
  };
}

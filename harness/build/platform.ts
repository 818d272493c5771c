// What to say of a program that this machine cannot build or run as a judge would.

import { system } from '../exec/system/index.js';
import type { Lack, Native } from '../exec/system/native.js';
import { CompileError, UnfitToolchain } from './language.js';
import { codeOnly, SLASH_SYNTAX } from './repair.js';

export function reasonIn(text: string, lacks: readonly (Lack | undefined)[]): string | undefined {
  for (const lack of lacks) {
    const found = lack?.pattern.exec(text);
    if (lack && found) return lack.reason.replace('$&', () => found[0]);
  }
  return undefined;
}

/** Turns a compile error that a judge would not have given into `UnfitToolchain`. */
export function withLackNamed(error: unknown, lacks: readonly Lack[] = system.native.lacksInMessage): unknown {
  if (!(error instanceof CompileError) || error instanceof UnfitToolchain) return error;
  const reason = reasonIn(error.message, lacks);
  return reason ? new UnfitToolchain(reason, error) : error;
}

/** Strings stay, since assembly is written in them. */
const withoutComments = (text: string, syntax: RegExp): string =>
  text.replace(syntax, (found) => (/^[/#]/.test(found) ? ' ' : found));

/** Throws `UnfitToolchain` for a source that would build, and then fail as it would not on a judge. */
export function requireRunnable(languageId: string, text: string, syntax: RegExp = SLASH_SYNTAX): void {
  const lack = system.native.lacksInSource?.[languageId];
  const reason = lack && reasonIn(withoutComments(text, syntax), [lack]);
  if (reason) throw new UnfitToolchain(reason);
}

/** The source as it opens the standard streams here. Throws `UnfitToolchain`. */
export function withOwnStreams(languageId: 'rust' | 'go', source: string): string {
  const calls = system.native.streamCalls?.[languageId] ?? [];
  const text = calls.reduce((changed, [call, own]) => changed.replace(call, own), source);
  requireRunnable(languageId, text);
  return text;
}

/** What to say beside a failure that this machine's arithmetic may have caused. */
export function platformNotes(
  { language, verdict, source }: { language: string; verdict: string; source: string },
  { doubtfulArithmetic }: Pick<Native, 'doubtfulArithmetic'> = system.native,
): string[] {
  // Too few digits can also fail an assertion, or keep a search for a real number from ending.
  const mayBeCause = doubtfulArithmetic && ['c', 'cpp'].includes(language) && ['WA', 'RE', 'TLE'].includes(verdict);
  const note = mayBeCause && reasonIn(codeOnly(source, SLASH_SYNTAX), [doubtfulArithmetic]);
  return note ? [note] : [];
}

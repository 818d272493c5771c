import { closest, distance } from 'fastest-levenshtein';

/** A fault in what the user asked for or handed in. Its message is shown as it is, with no stack trace. */
export class UserError extends Error {}

/** A text that is not a legal input of the problem. */
export class IllegalInput extends UserError {}

/** A fault in one problem's own files. A run goes on with the other problems. */
export class ProblemError extends UserError {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** A sentence naming the nearest known word, or all of them when none is near. */
export function suggest(word: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const nearest = known.find((name) => word.length > 2 && name.includes(word)) ?? closest(word, [...known]);
  const near = nearest.includes(word) || distance(word, nearest) <= Math.max(2, word.length / 3);
  return near ? `Did you mean ${nearest}?` : `Choose from: ${known.join(', ')}.`;
}

/** The message of an error thrown by a user's TypeScript, with the file and line that threw it. */
export function describeThrow(error: unknown): string {
  const frames = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  const place = frames
    .map((frame) => /((?:generators|oracles|solvers)[/\\][^:()]+:\d+)/.exec(frame)?.[1])
    .find(Boolean);
  return place ? `${messageOf(error)} (${place})` : messageOf(error);
}

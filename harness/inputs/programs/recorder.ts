import { groupBy } from '../../base/collections.js';
import { callsOf, outputsOf, runFresh, runSome } from '../../exec/quickest.js';
import type { Runner } from '../../exec/runner.js';
import type { Edit, Entry, Tape } from '../../format/tape.js';
import { guessLists } from './guess-lists.js';
import { pushNumber, pushText, tokensOfEdit } from './tokens.js';

/** Reads and writes texts. It promises nothing about what it writes: the real validator has the last word. */
export interface Structure {
  read(text: string): Promise<Tape | undefined>;
  write(edits: readonly Edit[]): Promise<(string | undefined)[]>;
  /** The lowest and highest values of a text with their bounds, where the validator states them. */
  extremes?(text: string): Promise<Entry[] | undefined>;
}

/** A validator that takes longer over one input is taken to hang. */
const PATIENCE_SECONDS = 2;

/** A validator in Python reads about this many bytes in a second. */
const SLOW_READING = 1_000_000;

const secondsFor = (inputs: readonly string[]): number =>
  PATIENCE_SECONDS + Math.floor(inputs.reduce((most, { length }) => Math.max(most, length), 0) / SLOW_READING);

/** What a validator prints for each input, or undefined where it refuses the input. */
export const runEach = (runner: Runner, inputs: readonly string[]): Promise<(string | undefined)[]> =>
  outputsOf(runner, callsOf(inputs), { seconds: secondsFor(inputs) });

function wishesOf(edit: Edit): string {
  const fields = [...groupBy(tokensOfEdit(edit), ({ field }) => field)];
  return `W\n${fields.map(([field, all]) => `${field}\n${all.length}\n${all.map(({ token }) => token).join('\n')}\n`).join('')}`;
}

/** A record has a line for each value: `N field value min max` or `T field pattern text`, with tabs between. */
function entriesOf(record: string): Entry[] {
  const entries: Entry[] = [];
  // With one string for each name, later look-ups need not hash it again.
  const names = new Map<string, string>();
  let at = 0;
  const upTo = (end: string): string => {
    const from = at;
    at = record.indexOf(end, from) + 1 || record.length + 1;
    return record.slice(from, at - 1);
  };
  while (at < record.length) {
    const kind = record.slice(at, at + 2);
    if (kind !== 'N\t' && kind !== 'T\t') {
      upTo('\n');
      continue;
    }
    at += 2;
    const name = upTo('\t');
    if (!names.has(name)) names.set(name, name);
    const field = names.get(name) as string;
    if (kind === 'N\t') pushNumber(entries, field, upTo('\t'), upTo('\t'), upTo('\n'));
    else pushText(entries, field, upTo('\t'), upTo('\n'));
  }
  return entries;
}

/** The structure that a validator shows when it is built on recorder/recorder.h. */
export function recordedStructure(runner: Runner): Structure {
  const unlessRefused = (answer: string | undefined): string | undefined => (answer === '!' ? undefined : answer);
  const record = async (input: string): Promise<Entry[] | undefined> => {
    const seconds = secondsFor([input]);
    let [run] = await runSome(runner, [{ input }], { seconds });
    // A long record overflows a warm runner's buffer.
    if (run.kind === 'fault' && !run.ending) run = await runFresh(runner, { input }, seconds);
    const answer = run.kind === 'output' ? unlessRefused(run.stdout) : undefined;
    return answer === undefined ? undefined : entriesOf(answer);
  };
  return {
    extremes: (text) => record(`B\n${text}`),
    read: (text) => record(`R\n${text}`).then((entries) => entries && guessLists(entries)),
    write: async (edits) => (await runEach(runner, edits.map(wishesOf))).map(unlessRefused),
  };
}

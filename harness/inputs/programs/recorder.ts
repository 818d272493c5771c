import { groupBy } from '../../base/collections.js';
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
  /** What the validator would ask for, given these values and no matter what it then objects to. */
  sketch?(edit: Edit, mostValues: number): Promise<Entry[] | undefined>;
}

/** A validator or an oracle that takes longer over one input is taken to hang. */
const PATIENCE_SECONDS = 2;
/** A validator that goes on past a failed condition may well hang, so a short sketch gets little time. */
const sketchSeconds = (values: number): number => Math.min(PATIENCE_SECONDS, 0.03 + values / 50_000);

/** What a helper program prints for each input; undefined where it fails. With `sure`, a failure is tried fresh. */
export async function runEach(
  runner: Runner,
  inputs: readonly string[],
  sure = false,
  seconds = PATIENCE_SECONDS,
): Promise<(string | undefined)[]> {
  const outputs: (string | undefined)[] = [];
  const fresh = async (input: string): Promise<string | undefined> => {
    const { stop, code, signal, stdout } = await runner.fresh({ input, cpuSeconds: seconds });
    return stop === 'none' && !code && !signal ? stdout : undefined;
  };
  while (outputs.length < inputs.length) {
    const results = await runner.warm(inputs.slice(outputs.length), seconds);
    if (results.length === 0) outputs.push(await fresh(inputs[outputs.length]));
    for (const result of results) {
      const retries = sure && result.kind === 'fault';
      outputs.push(
        result.kind === 'output' ? result.stdout : retries ? await fresh(inputs[outputs.length]) : undefined,
      );
    }
  }
  return outputs;
}

function wishesOf(mode: string, edit: Edit): string {
  const fields = [...groupBy(tokensOfEdit(edit), ({ field }) => field)];
  return `${mode}\n${fields.map(([field, all]) => `${field}\n${all.length}\n${all.map(({ token }) => token).join('\n')}\n`).join('')}`;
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
  const ask = async (requests: string[], sure: boolean, seconds?: number): Promise<(string | undefined)[]> =>
    (await runEach(runner, requests, sure, seconds)).map((answer) => (answer === '!' ? undefined : answer));
  const record = async (request: string, seconds?: number): Promise<Entry[] | undefined> => {
    // A long record overflows a warm runner's buffer.
    const [answer] = await ask([request], true, seconds);
    return answer === undefined ? undefined : entriesOf(answer);
  };
  return {
    extremes: (text) => record(`B\n${text}`),
    read: (text) => record(`R\n${text}`).then((entries) => entries && guessLists(entries)),
    write: (edits) =>
      ask(
        edits.map((edit) => wishesOf('W', edit)),
        false,
      ),
    sketch: (edit, mostValues) => record(wishesOf(`L${mostValues}`, edit), sketchSeconds(mostValues)),
  };
}

// Looks for a failure that assumes less than the one in hand, and so is likelier to be legal.

import { present } from '../base/collections.js';
import type { Assumptions, Inputs } from '../format/inputs.js';
import { pick, type Stream, streamOf } from '../format/random.js';
import { placesFrom } from '../format/schedule.js';
import type { Tape } from '../format/tape.js';
import type { Case } from '../model/case.js';
import { nudged } from './mutate.js';
import { SHRINK_SEED } from './shrink.js';
import type { Trial } from './state.js';

/** How many cases are tried for each assumption: changed copies of the failure and of the samples, and new ones. */
const TRIED = { copies: 40, small: 150, medium: 4 };
const LONGEST_COPIED = 2000;

export interface SurerSearch {
  readonly inputs: Inputs;
  readonly assumptions: Assumptions;
  readonly samples: readonly string[];
  readonly trial: Trial;
  /** Takes a text as the failure, if a fresh process agrees. */
  adopt(text: string): Promise<boolean>;
  stopped(): boolean;
}

async function* batchesOf(
  surer: Inputs,
  tapes: readonly Tape[],
  random: Stream,
  seed: string,
): AsyncIterable<(Case | undefined)[]> {
  const write = surer.editor?.write ?? (async () => []);
  yield write(tapes.slice(0, 1).map(({ entries }) => entries));
  const short = tapes.filter(({ entries }) => entries.length < LONGEST_COPIED);
  for (const from of [short.slice(0, 1), short].filter(({ length }) => length > 0))
    yield write(placesFrom(0, TRIED.copies).map(() => nudged(random, pick(random, from))));
  for (const lane of ['small', 'medium'] as const) yield surer.draw(seed, lane, placesFrom(0, TRIED[lane]));
}

/** Returns the failure that it ends with. */
export async function findSurer(failing: string, search: SurerSearch): Promise<string> {
  const { inputs, assumptions, trial, stopped } = search;
  const random = streamOf(SHRINK_SEED);
  const [tried, passed] = [new Set<string>(), new Set<string>()];
  const samples = present(await Promise.all(search.samples.map((text) => inputs.editor?.read(text))));

  const improve = async (text: string): Promise<string | undefined> => {
    const doubt = assumptions.doubtOf(text);
    const tapes = [...present([await inputs.editor?.read(text)]), ...samples];
    for (const [key, surer] of assumptions.surerThan(text)) {
      if (tried.has(key)) continue;
      tried.add(key);
      for await (const batch of batchesOf(surer, tapes, random, SHRINK_SEED + key)) {
        if (stopped()) return undefined;
        const cases = present(batch).filter((each) => !passed.has(each.text) && passed.add(each.text));
        const fails = cases.length > 0 ? await trial(cases, true) : [];
        const found = cases.find((_, at) => fails[at])?.text;
        if (found !== undefined && assumptions.doubtOf(found) < doubt && (await search.adopt(found))) return found;
      }
    }
    return undefined;
  };

  let best = failing;
  for (let next = await improve(best); next !== undefined; next = await improve(best)) best = next;
  return best;
}

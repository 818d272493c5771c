// `gen --format`: inputs alone, as `<n>.in`.

import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { present } from '../base/collections.js';
import { writing } from '../base/files.js';
import { type Output, requireSameTest, writeOwn } from '../base/own-files.js';
import type { Session } from '../engine/session.js';
import { DRAW } from '../engine/worker/tasks.js';
import { indexAt, placesFrom } from '../format/schedule.js';
import type { ProblemPlan } from '../problem/plan.js';
import { type CaseOrder, type CaseTally, numbersInUse } from './cases.js';

export type InputOrder = Pick<CaseOrder, 'origin' | 'seed' | 'cases' | 'out' | 'interrupt'>;

const CHUNK = 32;
/** Drawing ends after so many draws in a row gave no legal input. */
const MOST_REFUSED = 2000;

/** The legal inputs among a run's cases, in order. Few inputs end with a medium and a large one, as a run would not. */
async function* inputsOf(
  session: Session,
  plan: ProblemPlan,
  { seed, cases, interrupt }: InputOrder,
): AsyncIterable<string> {
  const draw = async (indices: number[]): Promise<string[]> =>
    present((await session.idlest.run(DRAW, plan, { seed, indices })).result);
  const longer = cases > 2 && cases < indexAt('medium', 0) ? [indexAt('medium', 0), indexAt('large', 0)] : [];
  const last = await draw(longer);
  let left = cases - last.length;
  for (let next = 1, refused = 0; left > 0 && refused < MOST_REFUSED && !interrupt.aborted; ) {
    const indices = placesFrom(next, refused > 0 ? CHUNK : Math.min(CHUNK, left));
    const texts = (await draw(indices.filter((index) => !longer.includes(index)))).slice(0, left);
    next += indices.length;
    refused = texts.length > 0 ? 0 : refused + indices.length;
    left -= texts.length;
    yield* texts;
  }
  yield* last;
}

/** Nothing is written if a file of the user's is in the way. An answer that banrye wrote for another input is removed. */
export async function writeInputs(session: Session, order: InputOrder, tally: CaseTally): Promise<void> {
  const { origin, cases, out } = order;
  const plan = await (await session.open(origin)).plan;
  writing(out, () => mkdirSync(out, { recursive: true }));
  const forEachTest = async (use: (files: Output[]) => void): Promise<void> => {
    let number = 0;
    for await (const content of inputsOf(session, plan, order)) {
      const stem = path.join(out, String(++number));
      use([{ file: `${stem}.out` }, { file: `${stem}.in`, content }]);
    }
  };
  if (numbersInUse(out, cases).length > 0) await forEachTest(requireSameTest);
  await forEachTest((files) => {
    writeOwn(files);
    tally.written++;
  });
}

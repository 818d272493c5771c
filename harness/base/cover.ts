import { leastBy } from './collections.js';
/** Few of the choices that together cover all that any of them covers. Of equal ones, the earlier is taken. */
export function smallCover<Choice, Item>(
  choices: readonly Choice[],
  covered: (choice: Choice) => readonly Item[],
): Choice[] {
  const left = new Set(choices.flatMap(covered));
  const taken: Choice[] = [];
  while (left.size > 0) {
    const best = leastBy(choices, (choice) => -covered(choice).filter((item) => left.has(item)).length);
    taken.push(best);
    for (const item of covered(best)) left.delete(item);
  }
  // A later choice may have made an earlier one needless.
  for (const choice of [...taken]) {
    const others = new Set(taken.filter((other) => other !== choice).flatMap(covered));
    if (covered(choice).every((item) => others.has(item))) taken.splice(taken.indexOf(choice), 1);
  }
  return taken;
}

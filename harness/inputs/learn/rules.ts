// Which of the samples' facts a validator insists on. One legal input that breaks a fact refutes it.

import type { Item } from '../../format/notation/syntax.js';
import { CHANCES, type Fact } from '../facts/fact.js';
import { formatOfTree, reads, withFacts } from '../facts/facts.js';
import type { Probe } from './probe.js';

const OPENING_DRAWS = 40;

export async function rulesAmong(
  facts: readonly Fact[],
  frame: readonly Item[],
  texts: readonly string[],
  probe: Probe,
): Promise<Fact[]> {
  const formats = new Map(facts.map((fact) => [fact, formatOfTree(withFacts(frame, [fact], texts))]));
  const keeps = (fact: Fact, text: string): boolean => {
    const format = formats.get(fact);
    return !format || reads(format, text);
  };
  let left = [...facts];
  const refuteBy = async (drawn: readonly string[]): Promise<void> => {
    const legal = await probe.legalAmong(drawn);
    left = left.filter((fact) => legal.every((text) => keeps(fact, text)));
  };
  for (const least of [Infinity, CHANCES.firm, CHANCES.doubtful])
    await refuteBy(
      probe.draw(
        withFacts(
          frame,
          left.filter(({ chance }) => chance >= least),
          texts,
        ),
        OPENING_DRAWS,
      ),
    );
  await probe.measure(withFacts(frame, left, texts));
  // The least likely go first, so each is tried while the true rules still hold.
  for (const fact of left.toReversed()) {
    if (!left.includes(fact)) continue;
    const others = left.filter((other) => other !== fact);
    const breaking = probe.budget.isSpent
      ? []
      : probe.draw(withFacts(frame, others, texts), 2 * probe.tries, (text) => !keeps(fact, text));
    await refuteBy(breaking);
    // The validator has the last word anyway, so a rule that is not shown costs more than it saves.
    if (!probe.isConvincing(2 * breaking.length)) left = left.filter((other) => other !== fact);
  }
  return left;
}

// The rules that a validator checks in code of its own. A rule is taken if it explains refused draws and every legal
// input keeps it, and is dropped again once a legal input breaks it.

import type { Item } from '../../format/notation/syntax.js';
import { factsOf, formatOfTree, reads, readsAll, unlessRefused } from '../facts/facts.js';
import { withRule } from '../facts/rules.js';
import type { Probe } from '../learn/probe.js';
import { graphRules } from './graphs.js';

export interface Rule {
  readonly name: string;
  /** Whether the legal inputs are too few to show that they keep it for a reason. */
  readonly isDoubtful?: boolean;
  addTo(items: readonly Item[]): Item[];
}

const DRAWS = { each: 60, breaking: 30 };
const MOST_ROUNDS = 12;
/** The facts are those of so many legal inputs, of at most this length. */
const STUDIED = { count: 12, length: 1500 };
const FEWEST_EXPLAINED = 2;
const MOST_EXPLAINED = 30;
const SIGN = /^\w+>=[01]$/;
const BOUND_OR_GRAPH = /^(len\()?\w+\)?[<>]=-?\d+$|^graph\(/;
const SURE = 0.95;
const ENOUGH_LEGAL = 0.7;

class RuleSearch {
  private taken: Rule[] = [];
  private readonly dropped = new Set<string>();

  constructor(
    private readonly frame: readonly Item[],
    private readonly legal: Set<string>,
    private readonly probe: Probe,
  ) {}

  treeWith(rules: readonly Rule[] = this.taken): readonly Item[] {
    return rules.reduce((items, rule) => rule.addTo(items), this.frame);
  }

  /** Puts draws to the validator, and returns those that it refuses. */
  private async refusedAmong(texts: readonly string[]): Promise<string[]> {
    for (const text of await this.probe.legalAmong(texts.filter((text) => !this.legal.has(text)))) this.legal.add(text);
    return texts.filter((text) => !this.legal.has(text));
  }

  private factRules(): Rule[] {
    const studied = [...this.legal]
      .filter(({ length }) => length <= STUDIED.length)
      .sort((a, b) => b.length - a.length)
      .slice(0, STUDIED.count);
    const facts = factsOf(
      this.frame,
      studied.map((input) => ({ input })),
    );
    // The validator has stated the bounds, and a narrower one would only hide a rule that large inputs seldom keep.
    return facts
      .filter(({ isRange, rule }) => SIGN.test(rule) || (!isRange && !BOUND_OR_GRAPH.test(rule)))
      .map(({ rule, chance }) => ({ name: rule, isDoubtful: chance < SURE, addTo: (items) => withRule(items, rule) }));
  }

  /** The rule that explains the most refusals, of those that every legal input keeps. */
  private bestOf(candidates: readonly Rule[], refused: readonly string[]): Rule | undefined {
    let best: { rule?: Rule; explained: number } = { explained: Math.min(FEWEST_EXPLAINED, refused.length) - 1 };
    for (const rule of candidates) {
      if (this.dropped.has(rule.name) || this.taken.some(({ name }) => name === rule.name)) continue;
      if (best.explained === refused.length || this.probe.budget.isSpent) break;
      const format = unlessRefused(() => formatOfTree(this.treeWith([...this.taken, rule])));
      if (!format || ![...this.legal].every((text) => reads(format, text))) continue;
      const explained = refused.filter((text) => !reads(format, text)).length;
      if (explained > best.explained) best = { rule, explained };
    }
    return best.rule;
  }

  private bestAgainst(all: readonly string[]): Rule | undefined {
    const refused = all.slice(0, MOST_EXPLAINED);
    return this.bestOf(graphRules(this.frame), refused) ?? this.bestOf(this.factRules(), refused);
  }

  private drop(rule: Rule): void {
    this.taken = this.taken.filter((other) => other !== rule);
    this.dropped.add(rule.name);
  }

  /** Breaks each rule while the others hold. Returns whether one has gone. */
  private async refute(): Promise<boolean> {
    const before = this.taken.length;
    for (const rule of this.taken) {
      const others = unlessRefused(() => this.treeWith(this.taken.filter((other) => other !== rule)));
      const format = formatOfTree(this.treeWith());
      if (!others || this.probe.budget.isSpent) continue;
      const breaking = this.probe.draw(others, DRAWS.breaking, (text) => !reads(format, text));
      await this.refusedAmong(breaking);
      const isRefuted = !readsAll(this.treeWith(), [...this.legal]) && breaking.some((text) => this.legal.has(text));
      if (isRefuted || breaking.length === 0) this.drop(rule);
    }
    return this.taken.length < before;
  }

  /** Where a rule is left that the notation cannot state, accidents of the few legal inputs explain refusals too. */
  async dropAccidents(): Promise<void> {
    const sure = this.taken.filter(({ isDoubtful }) => !isDoubtful);
    if (sure.length === this.taken.length || (await this.probe.mediumShareOf(this.treeWith())) >= ENOUGH_LEGAL) return;
    this.taken = sure;
  }

  /** Returns the share of the last draws that were legal. */
  async run(): Promise<number> {
    for (let round = 0; ; round++) {
      const drawn = this.probe.draw(this.treeWith(), DRAWS.each);
      const last = this.taken.at(-1);
      if (drawn.length === 0 && last) {
        this.drop(last);
        continue;
      }
      const refused = await this.refusedAmong(drawn);
      const share = drawn.length === 0 ? 0 : 1 - refused.length / drawn.length;
      if (round >= MOST_ROUNDS || this.probe.budget.isSpent) return share;
      const rule = refused.length > 0 && this.bestAgainst(refused);
      if (rule) this.taken.push(rule);
      else if (!(await this.refute())) return share;
    }
  }
}

/** `legal` are inputs that the frame reads and the validator accepts. */
export async function withCheckedRules(
  frame: readonly Item[],
  legal: readonly string[],
  probe: Probe,
): Promise<{ items: readonly Item[]; legalShare: number }> {
  const search = new RuleSearch(frame, new Set(legal), probe);
  const legalShare = await search.run();
  await search.dropAccidents();
  return { items: search.treeWith(), legalShare };
}

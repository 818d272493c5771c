// A program asserts things of a value only after it has read it. To draw legal values, the assertions that follow a
// read are turned into guards: tests on that value and on what is known by then.

import { isDeepStrictEqual } from 'node:util';
import { leastBy, present } from '../../base/collections.js';
import type { Command, OnLine, Place, Term } from './syntax.js';
import { callOf, callsAny, commandsIn, looksAhead, namesInTerm } from './syntax.js';

export interface Guard {
  readonly term: Term;
  /** Whether it only cuts off one end of the bounds. */
  readonly isMonotone: boolean;
}

export interface UniquePair {
  /** The first of the `UNIQUE`'s arrays. Pairs may come again once it is unset. */
  readonly array: string;
  readonly firstEnd: Place;
  readonly isUnordered: boolean;
}

export interface ReadPlan {
  readonly guards: readonly Guard[];
  /** The other arrays of a `UNIQUE` that this read is the last to fill. */
  readonly uniqueWith?: readonly string[];
  /** For the second end of an edge, where a `UNIQUE` covers arrays that are set from both ends. */
  readonly uniquePair?: UniquePair;
  /** Whether it says how long something is. */
  readonly isCount: boolean;
  /** For a word: the term that its length must equal. */
  readonly length?: Term;
}

/** In the guards of a word, this stands for its length. No variable can have the name. */
export const WORD_LENGTH: Place = { kind: 'variable', name: 'Length', indices: [] };

const INEQUALITIES = ['<', '<=', '>', '>='];

const conjunctsOf = (term: Term): Term[] =>
  term.kind === 'call' && term.name === '&&' ? term.operands.flatMap(conjunctsOf) : [term];

const assignedBy = (commands: readonly Command[]): string[] =>
  commandsIn(commands).flatMap((command) => {
    if (command.kind === 'set') return command.assignments.map(([{ name }]) => name);
    return command.kind === 'unset'
      ? command.names
      : 'target' in command && command.target
        ? [command.target.name]
        : [];
  });

/** Follows the commands after one read. */
class Lookahead {
  readonly guards: Guard[] = [];
  length: Term | undefined;
  /** What variables will be, in terms of the present ones. Undefined for one that cannot be told yet. */
  private readonly future = new Map<string, Term | undefined>();
  private readonly name: string;

  constructor(
    private readonly target: Place,
    private readonly isWord: boolean,
  ) {
    this.name = isWord ? WORD_LENGTH.name : target.name;
  }

  private inPresent(term: Term): Term | undefined {
    if (term.kind === 'constant') return term;
    if (term.kind === 'variable' && this.future.has(term.name))
      return term.indices.length === 0 ? this.future.get(term.name) : undefined;
    const [first] = term.kind === 'call' && term.name === 'STRLEN' && this.isWord ? term.operands : [];
    if (first?.kind === 'variable' && !this.future.has(first.name) && isDeepStrictEqual(first, this.target))
      return WORD_LENGTH;
    const parts = (term.kind === 'call' ? term.operands : term.indices).map((part) => this.inPresent(part));
    if (parts.includes(undefined)) return undefined;
    return term.kind === 'call' ? { ...term, operands: present(parts) } : { ...term, indices: present(parts) };
  }

  private addGuard(asserted: Term, unless: readonly Term[]): void {
    const term = this.inPresent(asserted);
    if (term?.kind !== 'call' || callsAny(term, 'UNIQUE', 'MATCH', 'ISEOF')) return;
    const names = [term, ...unless].flatMap(namesInTerm);
    if (!names.includes(this.name) || (this.isWord && names.includes(this.target.name))) return;
    const isSmooth =
      !callsAny(term, '%', 'INARRAY') &&
      !unless.flatMap(namesInTerm).includes(this.name) &&
      namesInTerm(term).length > 0;
    const signs = term.name === '==' && isSmooth ? ['<=', '>='] : [term.name];
    if (term.name === '==' && unless.length === 0 && term.operands.includes(WORD_LENGTH))
      this.length = term.operands.find((side) => side !== WORD_LENGTH);
    for (const name of signs)
      this.guards.push({
        term: unless.reduceRight<Term>((rest, excuse) => callOf('||', excuse, rest), { ...term, name }),
        isMonotone: isSmooth && INEQUALITIES.includes(name),
      });
  }

  follow(commands: readonly Command[], unless: readonly Term[] = []): void {
    for (const command of commands) {
      const condition = command.kind === 'if' && !looksAhead(command.term) ? this.inPresent(command.term) : undefined;
      if (command.kind === 'assert') for (const conjunct of conjunctsOf(command.term)) this.addGuard(conjunct, unless);
      if (command.kind === 'if' && condition) {
        this.follow(command.body, [...unless, callOf('!', condition)]);
        this.follow(command.otherwise, [...unless, condition]);
      }
      if (command.kind === 'set' && unless.length === 0)
        for (const [{ name, indices }, term] of command.assignments)
          this.future.set(name, indices.length === 0 ? this.inPresent(term) : undefined);
      else for (const name of assignedBy([command])) this.future.set(name, undefined);
    }
  }

  /** After a loop, only an upper bound on a running total says something of each time round. */
  followTotals(commands: readonly Command[]): void {
    for (const conjunct of commands.flatMap((command) =>
      command.kind === 'assert' ? conjunctsOf(command.term) : [],
    )) {
      const [total] = conjunct.kind === 'call' && conjunct.name.startsWith('<') ? conjunct.operands : [];
      if (total?.kind === 'variable' && this.future.get(total.name)) this.addGuard(conjunct, []);
    }
  }
}

/** The integer before `second` in its block, if a `UNIQUE` covers arrays that the rest of the block sets from the two. */
function uniquePairOf(
  second: Command,
  block: readonly Command[],
  uniques: readonly string[][],
): UniquePair | undefined {
  const at = block.indexOf(second);
  const first = block.slice(0, at).findLast(({ kind }) => kind === 'integer');
  if (second.kind !== 'integer' || first?.kind !== 'integer' || !first.target || !second.target) return undefined;
  const ends = [first.target.name, second.target.name];
  const assignments = commandsIn(block.slice(at + 1)).flatMap((command) =>
    command.kind === 'set' ? command.assignments : [],
  );
  for (const arrays of uniques) {
    const terms = assignments.flatMap(([{ name }, term]) => (arrays.includes(name) ? [term] : []));
    const named = terms.flatMap(namesInTerm);
    if (ends.every((end) => named.includes(end)))
      return { array: arrays[0], firstEnd: first.target, isUnordered: terms.length > arrays.length };
  }
  return undefined;
}

/** For each command that reads a value, and each loop that no count ends. */
export function plansOf(program: readonly Command[]): Map<OnLine, ReadPlan> {
  const all = commandsIn(program);
  const asserted = all.flatMap((command) => (command.kind === 'assert' ? conjunctsOf(command.term) : []));
  const lengths = asserted.filter((term) => term.kind === 'call' && term.name === '==' && callsAny(term, 'STRLEN'));
  const counts = new Set(
    [...all.flatMap((command) => (command.kind === 'repeat' ? [command.term] : [])), ...lengths].flatMap(namesInTerm),
  );
  const uniques = asserted.flatMap((term) =>
    term.kind === 'call' && term.name === 'UNIQUE' ? [namesInTerm(term)] : [],
  );
  const order = assignedBy(all.filter((command) => !('body' in command) && command.kind !== 'unset'));
  const plans = new Map<OnLine, ReadPlan>();

  const visit = (block: readonly Command[], afterwards: readonly Command[], afterLoops: readonly Command[]): void => {
    for (const [at, command] of block.entries()) {
      const rest = [...block.slice(at + 1), ...afterwards];
      if (command.kind === 'if')
        for (const branch of [command.body, command.otherwise]) visit(branch, rest, afterLoops);
      else if ('body' in command) visit(command.body, [], [...rest, ...afterLoops]);
      if (!('target' in command) || !command.target) continue;
      const { name } = command.target;
      const lookahead = new Lookahead(command.target, command.kind === 'regex');
      lookahead.follow(rest);
      lookahead.followTotals(afterLoops);
      const unique = uniques.find((names) => leastBy(names, (each) => -order.lastIndexOf(each)) === name);
      plans.set(command, {
        guards: lookahead.guards,
        length: lookahead.length,
        isCount: counts.has(name),
        uniquePair: uniquePairOf(command, block, uniques),
        uniqueWith: unique?.filter((other) => other !== name),
      });
    }
  };
  visit(program, [], []);
  return plans;
}

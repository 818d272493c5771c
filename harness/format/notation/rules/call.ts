import type { Formula } from '../formula.js';
import { boundOf, isFixed, itemsOf, namesOf, valuesOf } from '../formula.js';
import type { Loop } from '../loop.js';
import { printRule } from '../print.js';
import type { Scope } from '../scope.js';
import type { Expression, Item, RuleItem } from '../syntax.js';
import { NotationFault } from '../syntax.js';
import type { Value, Variable } from '../variable.js';
import { isWithin } from '../variable.js';

/** A rule checks what is read, and builds what is drawn or replayed, through restrictions, mends and checks. */
export interface Rule {
  readonly example: string;
  /** The least and the most operands. */
  readonly operands: readonly [number, number];
  /** Whether it may follow a field's values, where the field is its first operand. */
  readonly postfix?: 'alone' | 'with a value';
  /** Whether it makes a repeat of rows one grid, or a list of words. */
  readonly isOnGrids?: boolean;
  readonly isOnWords?: boolean;
  compile(call: Call): void;
}

/** A variable, with the loop of which one run gives all its values. */
export type Listed = Variable & { readonly list: Loop };

/** One use of a rule, with ways to read its operands. */
export class Call {
  readonly operands: readonly Expression[];
  /** The rule as it is written, for errors. */
  readonly text: string;

  constructor(
    private readonly item: RuleItem & Item,
    readonly scope: Scope,
    private readonly example: string,
  ) {
    this.operands = item.operands;
    this.text = printRule(item);
  }

  fail(message: string, operand?: number): never {
    const at = operand === undefined ? this.item.at : this.operands[operand].at;
    throw new NotationFault(`${message}, as in ${this.example}`, at);
  }

  /** The field that an operand names. `s[i]` names the letters of a word. */
  field(operand: number): Variable {
    const named = this.operands[operand];
    const isEach =
      named.kind === 'item' && named.indices.every((index) => index.kind === 'name' && 'ij'.includes(index.name));
    if (named.kind !== 'name' && !isEach) this.fail(`${this.item.name} needs the name of a field here`, operand);
    const variable = this.scope.findList(named.name, named.at);
    return isEach ? itemsOf(variable) : variable;
  }

  /** A field that the rule limits. */
  subject(operand = 0): Variable {
    const variable = this.field(operand);
    if (!this.scope.holds(variable)) this.fail(`write this in the brackets that hold ${variable.name}`, operand);
    return variable;
  }

  /** A list, a grid, the letters of a word or a repeated field. */
  list(operand = 0): Listed {
    const variable = itemsOf(this.subject(operand));
    if (!variable.list)
      this.fail(`${this.item.name} is for a list, a grid, a word with a length or a repeated field`, operand);
    if (!this.scope.listOf(variable)) this.fail(`write this in the brackets that hold ${variable.name}`, operand);
    return variable as Listed;
  }

  grid(): Listed {
    const variable = this.list();
    if (variable.list.kind !== 'grid') this.fail(`${this.item.name} is for a grid such as g[r][c]`, 0);
    return variable;
  }

  /** The letters of a word or of a line of text. */
  letters(): Listed {
    if (!this.subject().letters) this.fail(`${this.item.name} is for a word with a length, such as s[1..9]:"ab"`, 0);
    return this.list();
  }

  /** A number that is known before `subject` is read. */
  number(operand: number, subject: Variable): Formula {
    const formula = boundOf(this.operands[operand], this.scope);
    const later = [...formula.variables, ...formula.looks.map(({ variable }) => variable)].find(
      ({ at }) => at > subject.at,
    );
    if (later) this.fail(`${later.name} must come before ${subject.name} in the input`, operand);
    return formula;
  }

  /** The fixed values of `variable` that some operands stand for. */
  values(variable: Variable, from: number, to: number = this.operands.length): Value[] {
    const formulas = this.operands
      .slice(from, to)
      .flatMap((operand) => valuesOf(operand, variable, namesOf(this.scope)));
    if (!formulas.every(isFixed)) this.fail(`${this.item.name} needs fixed values`, from);
    return [...new Set(formulas.map(({ evaluate }) => evaluate()))];
  }

  /** Makes values legal for a field that does not state them, and returns those that it did not. */
  allow(variable: Variable, values: readonly Value[]): Value[] {
    const { options, span, extras } = variable;
    if (variable.kind === 'word' && !options) this.fail(`${this.item.name} is for numbers, letters and options`, 0);
    const added = values.filter((value) => (options ? !options.includes(value) : !isWithin(value, span)));
    for (const value of added) {
      const isWrong = typeof value === 'string' ? /\s/.test(value) : !Number.isSafeInteger(value);
      if (isWrong) this.fail(`add ${JSON.stringify(String(value))} to the values of ${variable.name}`);
      options?.push(value);
      extras.push(value);
      if (typeof value === 'number')
        variable.span = [Math.min(variable.span[0], value), Math.max(variable.span[1], value)];
    }
    return added;
  }

  /** Checks the finished list. `faultOf` says what is wrong with it, if anything is. */
  check(variable: Listed, faultOf: (items: readonly Value[]) => string | undefined): void {
    variable.keepItems();
    variable.list.checks.push(() => {
      const fault = faultOf(variable.items);
      return fault && `${fault}, but ${this.text} must hold`;
    });
  }
}

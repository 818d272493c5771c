// Works out the constant expressions that give arrays their lengths.

import { isName, type Span, type Tokens } from './tokens.js';
import { literalOf } from './types.js';

/** The operators, those that bind least first. */
const LEVELS: readonly Readonly<Record<string, (a: number, b: number) => number>>[] = [
  { '|': (a, b) => a | b },
  { '<<': (a, b) => a * 2 ** b, '>>': (a, b) => Math.floor(a / 2 ** b) },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.floor(a / b) },
];
const DEEPEST = 30;

/** The text that a macro or a constant stands for. */
export function definitionOf(tokens: Tokens, name: string): Span | undefined {
  for (const at of tokens.find(name)) {
    if (tokens.isMacroName(at)) return tokens.restFrom(at + 1);
    if (tokens.text(at + 1) !== '=') continue;
    let start = at;
    while (start > 0 && !/^[;{}]$/.test(tokens.text(start - 1)) && !tokens.all[start - 1].part) start--;
    if (
      tokens.parent(at) >= start ||
      !tokens.texts({ from: start, to: at }).some((text) => /^const(expr)?$/.test(text))
    )
      continue;
    const { from, to } = tokens.restFrom(at + 2);
    const comma = tokens.texts({ from, to }).indexOf(',');
    return { from, to: comma < 0 ? to : from + comma };
  }
  return undefined;
}

/** NaN where the value is not known before the program runs. */
export function constantOf(tokens: Tokens, { from, to }: Span, depth = 0): number {
  if (from >= to || depth > DEEPEST) return Number.NaN;
  const inner = (span: Span): number => constantOf(tokens, span, depth + 1);
  for (const operators of LEVELS)
    for (let at = to - 1; at > from; at = Math.min(at, tokens.partner(at)) - 1)
      if (Object.hasOwn(operators, tokens.text(at)))
        return operators[tokens.text(at)](inner({ from, to: at }), inner({ from: at + 1, to }));
  const first = tokens.text(from);
  if (first === '(') {
    const close = tokens.partner(from);
    // What follows the brackets is the operand of a cast.
    return inner(close === to - 1 ? { from: from + 1, to: close } : { from: close + 1, to });
  }
  if (to > from + 1) return first === 'int' ? inner({ from: from + 1, to }) : Number.NaN;
  const definition = isName(first) && definitionOf(tokens, first);
  return definition ? inner(definition) : Number(literalOf(first)?.digits.replaceAll("'", ''));
}

// The examples of a function: a table with a column for each parameter, or lines such as "Input: n = 2".

import { printArguments, printValue, type Value } from '../../model/values.js';
import { literalAt, literalOf } from './literals.js';
import type { Parts } from './sections.js';
import { patternOf, roleOf, says } from './wording.js';

export interface Calls {
  readonly parameters: readonly string[];
  readonly samples: Parts['samples'];
}

interface Call {
  readonly names: readonly string[];
  readonly values: readonly (Value | undefined)[];
  readonly result: Value | undefined;
}

const NAME = /^([A-Za-z_]\w*)$|\(([A-Za-z_]\w*)\)$/;
const ASSIGNMENT = /^[\s,;]*([A-Za-z_]\w*)\s*=\s*/;
/** The lines between the heading of the examples and their table. */
const MOST_LEAD = 3;

function assignedIn(input: string): Omit<Call, 'result'> {
  const [names, values]: [string[], (Value | undefined)[]] = [[], []];
  let rest = input;
  for (let found = ASSIGNMENT.exec(rest); found; found = ASSIGNMENT.exec(rest)) {
    rest = rest.slice(found[0].length);
    const [bare] = rest.split(/,\s*\w+\s*=|\n/);
    const literal = literalAt(rest) ?? { value: literalOf(bare), rest: rest.slice(bare.length) };
    names.push(found[1]);
    values.push(literal.value);
    rest = literal.rest;
  }
  return { names, values: /^[\s,.;]*$/.test(rest) ? values : [undefined] };
}

/** In "2, nums = [1,2,_]" the first value is what the function returns. */
function resultIn(output: string): Value | undefined {
  const literal = literalAt(output);
  if (!literal) return literalOf(output.trim().split('\n')[0]);
  return /^[ \t.]*(?:$|\n|\(|,\s*\w+\s*=|\s\p{L})/u.test(literal.rest) ? literal.value : undefined;
}

function labelledCalls(text: string): Call[] {
  const [input, output] = [patternOf('argumentsLabel'), patternOf('resultLabel')];
  return text
    .split(new RegExp(`^[ \\t]*${input}`, 'im'))
    .slice(1)
    .flatMap((example) => {
      const [given, returned] = example.split(new RegExp(`(?<=\\s)${output}`, 'i'));
      return returned === undefined ? [] : [{ ...assignedIn(given), result: resultIn(returned) }];
    });
}

/** A paste may have turned the tabs between cells into spaces. */
function cellsOf(row: string): (Value | undefined)[] {
  if (row.includes('\t')) return row.trim().split(/\t+/).map(literalOf);
  const cells: Value[] = [];
  for (let rest = row; rest.trim(); ) {
    const literal = literalAt(rest);
    if (!literal || /^\S/.test(literal.rest)) return [];
    cells.push(literal.value);
    rest = literal.rest;
  }
  return cells;
}

function tableAt(lines: readonly string[]): Call[] {
  const [head = '', ...rest] = lines;
  const titles = head.trim().split(head.includes('\t') ? /\t+/ : / +/);
  // A first column may only number the examples.
  const first = Number(/^no\.?$/i.test(titles[0]?.trim() ?? '') && titles.length > 2);
  const names = titles.slice(first, -1).map((title) => NAME.exec(title.trim())?.slice(1).join('') ?? '');
  if (names.length === 0 || names.includes('') || roleOf(titles.at(-1) ?? '') === 'sampleOutput') return [];
  const rows = rest.map(cellsOf);
  const end = rows.findIndex((cells) => cells.length !== titles.length);
  return rows
    .slice(0, end < 0 ? undefined : end)
    .map((cells) => ({ names, values: cells.slice(first, -1), result: cells.at(-1) }));
}

function tabledCalls(text: string): Call[] {
  const lines = text.split('\n').filter((line) => line.trim());
  const starts = lines.flatMap((line, at) =>
    roleOf(line) === 'examples' ? Array.from({ length: MOST_LEAD }, (_, lead) => at + 1 + lead) : [],
  );
  return starts.map((start) => tableAt(lines.slice(start))).find(({ length }) => length > 0) ?? [];
}

/** `exact` is the document's text as it is shown, with tabs between a table's cells. Undefined if it is of no function. */
export function callsIn(exact: string, { sections, samples }: Parts): Calls | undefined {
  if (sections.input.some(({ text }) => says('tellsOfStream', text))) return undefined;
  const text = exact.replace(/\r|\u200B/g, '').replaceAll('\u00A0', ' ');
  const labelled = sections.input.length > 0 && samples.length > 0 ? [] : labelledCalls(text);
  const calls = labelled.some(({ names }) => names.length > 0) || samples.length > 0 ? labelled : tabledCalls(text);
  const parameters = calls.map(({ names }) => names).reduce((a, b) => (b.length > a.length ? b : a), []);
  if (parameters.length === 0) return undefined;
  return {
    parameters,
    samples: calls.flatMap(({ values, result }, at) =>
      values.length === parameters.length && result !== undefined && values.every((value) => value !== undefined)
        ? [{ number: at + 1, input: printArguments(values), output: `${printValue(result)}\n` }]
        : [],
    ),
  };
}

// Values as source code, for snippets.

import { isNumber, type Value } from '../../model/values.js';
import { NODE_LINKS, type NodeName } from './driver.js';

export const itemsOf = (value: Value): Value[] => (Array.isArray(value) ? value : []);

export const digitsOf = (value: Value): string => (isNumber(value) ? value.value : String(value));

export const decimalOf = (value: Value): string => digitsOf(value).replace(/^-?\d+$/, '$&.0');

/** C, C++ and Java take a control character in octal, and not as JSON spells it. */
export function quoted(text: string, quote: string = '"'): string {
  const escaped = (letter: string): string =>
    letter < ' ' ? `\\${letter.charCodeAt(0).toString(8).padStart(3, '0')}` : `\\${letter}`;
  return (
    quote +
    [...text].map((each) => (each < ' ' || each === quote || each === '\\' ? escaped(each) : each)).join('') +
    quote
  );
}

/** A tree or a linked list as nested calls. `make` gets a node's value and then its links. */
export function nodesLiteral(value: Value, name: NodeName, none: string, make: (parts: string) => string): string {
  const values = itemsOf(value);
  let later = 1;
  const links = values.map((each) => (each === null ? [] : NODE_LINKS[name].map(() => later++)));
  const literal = (at: number): string =>
    (values[at] ?? null) === null ? none : make([digitsOf(values[at]), ...links[at].map(literal)].join(', '));
  return literal(0);
}

/** The arguments of a call, with the variable `changed` in the place of the one that is printed. */
export const withChanged = (literals: readonly string[], changed: number): string =>
  literals.map((literal, at) => (at === changed ? 'changed' : literal)).join(', ');

// A value as an example writes it, which is JSON only when its author took care.

import { LosslessNumber } from 'lossless-json';
import { type Value, valueOrUndefined } from '../../model/values.js';

export interface Literal {
  readonly value: Value;
  /** The text after the value. */
  readonly rest: string;
}

const CONSTANTS: Readonly<Record<string, Value>> = { true: true, false: false, null: null, none: null };
const STRING = /^(?:"((?:\\.|[^"\\])*)"|"([^"]*)"|[“”]([^“”"]*)[“”"]|'((?:\\.|[^'\\])*)'|[‘’]([^‘’]*)[‘’])/;
const NUMBER = /^[-−+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?![\p{L}\d])/iu;
const THOUSANDS = /^-?[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)/;
const MOST_DEPTH = 8;

function stringOf(written: string): Value {
  const joined = written.replace(/\s*\n\s*/g, ' ').replaceAll("\\'", "'");
  return valueOrUndefined(`"${joined}"`) ?? joined;
}

function listAt(text: string, depth: number): Literal | undefined {
  const value: Value[] = [];
  let rest = text.slice(1).trimStart();
  while (!rest.startsWith(']')) {
    const item = literalAt(rest, depth + 1);
    const separator = item && /^\s*(?:,\s*|(?=\]))/.exec(item.rest);
    if (!item || !separator) return undefined;
    value.push(item.value);
    rest = item.rest.slice(separator[0].length);
  }
  return { value, rest: rest.slice(1) };
}

/** The value that `whole` starts with. Inside a list, a comma parts items and never thousands. */
export function literalAt(whole: string, depth = 0): Literal | undefined {
  const text = whole.trimStart();
  if (text.startsWith('[')) return depth < MOST_DEPTH ? listAt(text, depth) : undefined;
  const quoted = STRING.exec(text);
  if (quoted) return { value: stringOf(quoted.slice(1).join('')), rest: text.slice(quoted[0].length) };
  const [number] = (depth === 0 && THOUSANDS.exec(text)) || NUMBER.exec(text) || [];
  if (number) {
    const digits = number.replace(/,|^\+/g, '').replace('−', '-');
    return { value: /^-?0\d/.test(digits) ? digits : new LosslessNumber(digits), rest: text.slice(number.length) };
  }
  const [word] = /^(?:true|false|null|none)\b/i.exec(text) ?? [];
  return word ? { value: CONSTANTS[word.toLowerCase()], rest: text.slice(word.length) } : undefined;
}

/** The value that is all of `text`. Text with no quotes, brackets or dots for a gap is a string. */
export function literalOf(text: string): Value | undefined {
  const literal = literalAt(text);
  if (literal && !literal.rest.trim()) return literal.value;
  return /^[^["'“‘]/.test(text.trim()) && !/\.\.\.|…|\n/.test(text.trim()) ? text.trim() : undefined;
}

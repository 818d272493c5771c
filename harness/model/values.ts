// A function's arguments and its result. Each is one JSON value on a line of its own.

import { LosslessNumber, parse } from 'lossless-json';
import { IllegalInput, messageOf } from '../base/errors.js';
import { excerpt } from '../base/text.js';

const LONGEST_SHOWN = 2000;

/** A number keeps its digits, since it may have 64 bits. A tree or a linked list is a list. */
export type Value = null | boolean | string | LosslessNumber | Value[];

export const isNumber = (value: Value | undefined): value is LosslessNumber => value instanceof LosslessNumber;

const isValue = (parsed: unknown): parsed is Value =>
  Array.isArray(parsed) ? parsed.every(isValue) : typeof parsed !== 'object' || !parsed || isNumber(parsed as Value);

/** Throws `IllegalInput`. */
export function parseValue(text: string): Value {
  try {
    const parsed = parse(text);
    if (isValue(parsed)) return parsed;
    throw new Error('it holds an object');
  } catch (error) {
    throw new IllegalInput(`${JSON.stringify(text.slice(0, 40))} is no JSON value (${messageOf(error)})`);
  }
}

export function valueOrUndefined(text: string): Value | undefined {
  try {
    return parseValue(text);
  } catch {
    return undefined;
  }
}

/** The spaces make each item a token, which is what the order on inputs counts. */
export const printValue = (value: Value): string =>
  Array.isArray(value)
    ? `[${value.map(printValue).join(', ')}]`
    : isNumber(value)
      ? value.value
      : JSON.stringify(value);

export const argumentLines = (input: string): string[] => input.split('\n').filter((line) => line.trim() !== '');

/** Throws `IllegalInput`, naming the line. */
export const parseArguments = (input: string): Value[] =>
  argumentLines(input).map((line, at) => {
    try {
      return parseValue(line);
    } catch (error) {
      throw new IllegalInput(`line ${at + 1}: ${messageOf(error)}`);
    }
  });

export const printArguments = (values: readonly Value[]): string =>
  values.map((each) => `${printValue(each)}\n`).join('');

export const callOf = (name: string, input: string): string =>
  `${name}(${argumentLines(input)
    .map((line) => excerpt(line.trim(), 1, LONGEST_SHOWN).text)
    .join(', ')})`;

// How each argument is laid out, from its type, its examples and what the statement calls its parts.

import { depthOf } from '../../inputs/arguments/blocks.js';
import type { Parameter, Signature } from '../../model/signature.js';
import type { Value } from '../../model/values.js';
import type { Language } from '../languages/language.js';
import { says } from '../text/marks.js';
import type { Passage } from './passages.js';

/** A `row` is a list of numbers or a string. `records` have a meaning for each place, and `rows` do not. */
export type Form = 'value' | 'row' | 'rows' | 'records';

export interface Argument extends Parameter {
  readonly form: Form;
  /** Its value in each example. A string of a record is a list of its words. */
  readonly values: readonly Value[];
  /** What the statement calls each place of a record, or ''. */
  readonly places: readonly string[];
  /** Whether its rows all have one length. */
  readonly isRectangle?: boolean;
  /** The text that names the places. */
  readonly naming?: string;
}

const LONGEST_RECORD = 6;
const PLACE = '[\\p{L}‹][\\p{L}\\d_{}‹› ]*';
const NAMED_PLACES = new RegExp(
  `(?<![\\w›\\]])\\[ ?(${PLACE}(?:, ?${PLACE})+)\\]|"([A-Za-z]\\w*(?: [A-Za-z]\\w*)+)"`,
  'gu',
);

/** A tree's gaps are no items. */
export const itemsOf = (value: Value): Value[] =>
  typeof value === 'string' ? [...value] : Array.isArray(value) ? value.filter((each) => each !== null) : [];

export const isText = ({ type: { base } }: Parameter): boolean => base === 'string' || base === 'char';

/** The length that all rows of all examples have. */
function widthOf(values: readonly Value[]): number | undefined {
  const widths = new Set(values.flatMap(itemsOf).map((row) => itemsOf(row).length));
  return widths.size === 1 ? [...widths][0] : undefined;
}

/** The words of one example may have one length by chance. */
function isRectangle(
  { name, type }: Parameter,
  values: readonly Value[],
  passages: readonly Passage[],
  language: Language,
): boolean {
  const several = values.filter((value) => itemsOf(value).length > 1);
  if (several.length === 0 || several.some((value) => widthOf([value]) === undefined)) return false;
  const { sameLength, rectangle } = language.functions;
  const width = `‹${name}›\\[\\w\\]\\.length`;
  const patterns = [sameLength, rectangle, new RegExp(`${width} =|= ${width}`)];
  return (
    type.base !== 'string' ||
    several.length > 1 ||
    passages.some(({ text }) => patterns.some((each) => says(text, each)))
  );
}

/** The first list of `width` names that follows the parameter's name, or that follows no list's name at all. */
function namingOf(
  { name, type }: Parameter,
  width: number,
  passages: readonly Passage[],
  lists: readonly string[],
): Pick<Argument, 'places' | 'naming'> | undefined {
  for (const { text } of passages.filter(({ section }) => section !== 'notes'))
    for (const { 0: naming, 1: listed, 2: spaced, index } of text.matchAll(NAMED_PLACES)) {
      const before = [...text.slice(0, index).matchAll(/‹(\w+)›/g)].map(([, each]) => each);
      const owner = before.findLast((each) => lists.includes(each)) ?? (lists.length === 1 && listed ? name : '');
      const places = (listed?.split(',') ?? spaced.split(' ')).map((each) => each.trim());
      if (owner === name && places.length === width && !!spaced === (type.depth === 1)) return { places, naming };
    }
  return undefined;
}

function nestedOf(
  parameter: Parameter,
  given: readonly Value[],
  passages: readonly Passage[],
  { lists, language }: { lists: readonly string[]; language: Language },
): Argument {
  const { name, type } = parameter;
  const areLines = type.base === 'string' && type.depth === 1;
  const values = areLines ? given.map((value) => itemsOf(value).map((line) => String(line).split(' '))) : given;
  const width = widthOf(values) ?? 0;
  const rows: Argument = {
    ...parameter,
    form: 'rows',
    values: given,
    places: [],
    isRectangle: isRectangle(parameter, given, passages, language),
  };
  if (width < 2 || width > LONGEST_RECORD || type.base === 'char' || type.base === 'ListNode') return rows;
  const named = namingOf(parameter, width, passages, lists);
  const isSaid = (pattern: string): boolean =>
    passages.some(({ text }) => new RegExp(`‹${name}›${pattern}`).test(text));
  const isGrid = isSaid('\\[\\w\\]\\[[a-z]\\]') || isSaid('\\[\\w\\]\\.length(?! ?= ?\\d)');
  const isTall = values.some((value) => itemsOf(value).length !== width) && values.length > 1;
  const isRecord = areLines
    ? !isSaid('\\[\\w\\]\\.length')
    : isSaid('\\[[a-z]\\]\\[\\d\\]') || (!isGrid && (isTall || says(name, language.edges)));
  if (!named && !isRecord) return rows;
  return { ...parameter, form: 'records', values, places: Array(width).fill(''), ...named };
}

/** Undefined if one has more levels of lists than the notation has. */
export function argumentsOf(
  { parameters }: Signature,
  examples: readonly (readonly Value[])[],
  passages: readonly Passage[],
  language: Language,
): Argument[] | undefined {
  if (parameters.some((each) => depthOf(each) > 2)) return undefined;
  const levelsOf = (each: Parameter): number => depthOf(each) + Number(each.type.base === 'string');
  const lists = parameters.filter((each) => levelsOf(each) > 1).map(({ name }) => name);
  return parameters.map((parameter, at) => {
    const values = examples.map((each) => each[at]);
    // A string with no length of its own may still be one of some words, or follow a pattern.
    const isMeasured = passages.some(({ text }) => new RegExp(`‹${parameter.name}›\\.length(?! = \\d+$)`).test(text));
    return lists.includes(parameter.name)
      ? nestedOf(parameter, values, passages, { lists, language })
      : {
          ...parameter,
          form: depthOf(parameter) > 0 || (isText(parameter) && isMeasured) ? 'row' : 'value',
          values,
          places: [],
        };
  });
}

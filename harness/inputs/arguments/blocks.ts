// Ties the parts of a notation to a function's parameters. Each part gets lines of its own.

import { UserError } from '../../base/errors.js';
import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import { combined, type Expression, type Item, isPrinted, mentions } from '../../format/notation/syntax.js';
import { type Parameter, printType, type Signature } from '../../model/signature.js';
import { allItems } from '../facts/seen.js';

/** The lines of one argument, or the line of a length that is no argument. */
export interface Block {
  readonly item: Item;
  readonly parameter?: Parameter;
  /** The fields in it. */
  readonly names: readonly string[];
  /** Present if each item of the argument has a line. */
  readonly rows?: Expression;
  /** How many items or letters each line has, where the notation states that. */
  readonly width?: Expression;
  /** Whether a line is one word, whose letters may be items. */
  readonly isWord: boolean;
}

export const lengthNameOf = (name: string): string => `${name}_length`;

/** How many lists the argument's JSON has round each value. */
export const depthOf = ({ type: { base, depth } }: Parameter): number =>
  depth + Number(base === 'TreeNode' || base === 'ListNode');

const namesIn = (item: Item): string[] =>
  allItems([item]).flatMap((each) => (each.kind === 'field' ? [each.name] : []));

const isLone = (item: Item): boolean => item.kind === 'field' && !item.length;

const shown = (item: Item): string => printNotation([item]).slice(0, 60);

/** A part goes to the parameter that it names. The lists that name none go to the other parameters, in order. */
function ownersOf(parts: readonly Item[], { parameters }: Signature): Map<Item, Parameter> {
  const owners = new Map<Item, Parameter>();
  const unnamed: Parameter[] = [];
  for (const parameter of parameters) {
    const part =
      parts.find((each) => each.kind === 'field' && each.name === parameter.name) ??
      parts.find((each) => !owners.has(each) && namesIn(each).includes(parameter.name));
    if (part) owners.set(part, parameter);
    else unnamed.push(parameter);
  }
  const listed = parameters.map(({ name }) => name).join(', ');
  for (const part of parts.filter((each) => !owners.has(each) && !isLone(each))) {
    const at = unnamed.findIndex((each) => depthOf(each) > 0 || each.type.base === 'string');
    if (at < 0) throw new UserError(`the format has ${shown(part)}, which is none of the parameters: ${listed}`);
    owners.set(part, unnamed.splice(at, 1)[0]);
  }
  if (unnamed.length > 0)
    throw new UserError(`the format has no field for the parameter ${unnamed[0].name}. The parameters are: ${listed}`);
  return owners;
}

/** Nothing would show where some lines end, so their number becomes a field before them. */
function withCount(item: Item, name: string): Item[] {
  const lines = item.kind === 'field' ? item.rows : item.kind === 'repeat' && !item.isInline ? item.length : undefined;
  if (!lines || !('min' in lines)) return [item];
  const { at } = item;
  const count: Expression = { kind: 'name', name: lengthNameOf(name), at };
  return [
    { kind: 'field', name: count.name, domain: { kind: 'numbers', ...lines }, at },
    item.kind === 'field' ? { ...item, rows: count } : ({ ...item, length: count } as Item),
  ];
}

function blockOf(item: Item, parameter?: Parameter): Block {
  const base = { item, parameter, names: namesIn(item), isWord: false };
  if (item.kind === 'graph') return { ...base, rows: item.edges ?? combined(item.vertices, '-', 1) };
  const isLines = item.kind === 'repeat' && !item.isInline;
  const body = isLines ? item.body.filter(isPrinted) : [item];
  const hasLines = (each: Item): boolean =>
    ['line end', 'blank', 'graph'].includes(each.kind) ||
    (each.kind === 'repeat' && !each.isInline) ||
    (each.kind === 'field' && !!each.rows);
  if (isLines && allItems(body).some(hasLines))
    throw new UserError(`in the format of a function, each time round a repeat is one line, unlike in ${shown(item)}`);
  const [only] = body.length === 1 ? body : [];
  const isList = only?.kind === 'field' || (only?.kind === 'repeat' && only.body.filter(isPrinted).length === 1);
  const length = isList ? only.length : undefined;
  return {
    ...base,
    rows: (isLines ? item.length : item.kind === 'field' ? item.rows : undefined) as Expression | undefined,
    width: length && !('min' in length) ? length : undefined,
    isWord: only?.kind === 'field' && only.domain.kind === 'letters' && !!only.length,
  };
}

function requireShape({ item, parameter, names, rows, isWord }: Block, all: readonly Block[]): void {
  if (!parameter) {
    const isLength = all.some((each) => [each.rows, each.width].some((side) => side && mentions(side, names[0])));
    if (!isLength)
      throw new UserError(`the format has ${names[0]}, which is neither a parameter nor the length of one`);
    return;
  }
  const { name, type } = parameter;
  const depth = depthOf(parameter) - Number(!!rows);
  const isList = !isWord && (item.kind === 'field' ? !!item.length : item.kind === 'repeat' && item.isInline);
  const isMisshapen = depth === 0 ? isList && type.base !== 'string' : depth !== 1 || (!rows && isLone(item));
  if (isMisshapen || (type.base === 'TreeNode' && rows))
    throw new UserError(`${name} is of the type ${printType(type)}, and the format has ${shown(item)} for it`);
}

/** Throws `UserError` if the notation is not one of these parameters. */
export function blocksOf(notation: string, signature: Signature): { items: Item[]; blocks: Block[] } {
  const given = parseNotation(notation).filter(({ kind }) => kind !== 'line end' && kind !== 'blank');
  const owners = ownersOf(given.filter(isPrinted), signature);
  const [items, blocks]: [Item[], Block[]] = [[], []];
  for (const part of given) {
    const owner = owners.get(part);
    const counted = owner ? withCount(part, owner.name) : [part];
    for (const item of counted) {
      if (isPrinted(item) && blocks.length > 0) items.push({ kind: 'line end', at: item.at });
      if (isPrinted(item)) blocks.push(blockOf(item, item === counted.at(-1) ? owner : undefined));
      items.push(item);
    }
  }
  for (const block of blocks) requireShape(block, blocks);
  return { items, blocks };
}

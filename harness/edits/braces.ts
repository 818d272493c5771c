// What languages with braces share: how a statement is added, and how many edits go into one source.

import type { Node } from '@vscode/tree-sitter-wasm';
import type { Change, ProposedEdit } from './edit.js';
import { replacing } from './edit.js';
import type { Grammar, Schema, Site, Syntax } from './grammar.js';
import { ancestorOf, childrenOf, fieldOf } from './grammar.js';
/** How a part of the program chooses among its forms: as a statement, a condition, a start value or a loop's step. */
export type SwitchKind = 'statement' | 'test' | 'value' | 'effect';

export interface Switching {
  /** Undefined for a part that cannot be replaced by a choice. */
  kindOf(node: Node): SwitchKind | undefined;
  /** The number of the edit that is on. */
  readonly current: string;
  /** An expression that ends the program, of any type. */
  readonly trap: string;
  /** One form of an expression, with the type that all of its forms must share. */
  typed(kind: SwitchKind, text: string): string;
  /** What must be in the source besides, by its offset. */
  readonly additions: ReadonlyMap<number, string>;
  /** Finds the lines that a compiler's message holds against the source. */
  readonly errorLine: RegExp;
}

export const BRACE_WORDS: Grammar['words'] = { and: '&&', or: '||', true: 'true', false: 'false', end: ';' };

const indentOf = (node: Node): string | undefined => {
  const before =
    node.tree.rootNode.text
      .slice(0, node.startIndex - node.tree.rootNode.startIndex)
      .split('\n')
      .at(-1) ?? '';
  return before.trim() === '' ? before : undefined;
};

export const bracesJoining =
  (block: string): Grammar['joined'] =>
  (statement, other, side) => {
    const { parent, startIndex, endIndex, text } = statement;
    if (parent?.type !== block)
      return replacing(statement, side === 'before' ? `{ ${other} ${text} }` : `{ ${text} ${other} }`, 0);
    const indent = indentOf(statement);
    const gap = indent === undefined ? ' ' : `\n${indent}`;
    const node = statement.type.includes('declaration') ? parent : statement;
    return side === 'before'
      ? { node, start: startIndex, end: startIndex, text: other + gap }
      : { node, start: endIndex, end: endIndex, text: gap + other };
  };

/** `else if` for `if` and back, and `while` for `if`. */
export function* branchChanges(node: Node): Iterable<Change> {
  const [keyword] = childrenOf(node);
  const before = node.previousNamedSibling;
  const elseWord = node.previousSibling?.type === 'else' ? node.previousSibling : undefined;
  if (node.type !== 'if_statement' || !node.parent) return;
  if (!fieldOf(node, 'alternative')) yield replacing(keyword, 'while', 3, node);
  if (before?.type === 'if_statement' && !elseWord) yield replacing(keyword, 'else if', 2.6, node.parent);
  const chain = ancestorOf(node, ['if_statement']);
  if (elseWord && chain) yield { node: chain, start: elseWord.startIndex, end: node.startIndex, text: '', cost: 2.6 };
}

interface Unit {
  readonly node: Node;
  readonly kind: SwitchKind;
  readonly edits: ProposedEdit[];
}

function unitsOf(edits: readonly ProposedEdit[], switching: Switching): Unit[] {
  const units = new Map<number, Unit>();
  for (const edit of edits) {
    let node: Node | null = edit.node;
    while (node && !switching.kindOf(node)) node = node.parent;
    if (!node) continue;
    if (!units.has(node.id)) units.set(node.id, { node, kind: switching.kindOf(node) as SwitchKind, edits: [] });
    units.get(node.id)?.edits.push(edit);
  }
  return [...units.values()].sort((a, b) => a.node.startIndex - b.node.startIndex || b.node.endIndex - a.node.endIndex);
}

/** Each unit becomes a choice among its edited forms and its own, in which the units inside it choose again. */
export function bracesSchema({ source }: Syntax, edits: readonly ProposedEdit[], switching: Switching): Schema {
  const { current, trap, typed } = switching;
  const units = unitsOf(edits, switching);
  const additions = [...switching.additions].sort(([a], [b]) => a - b);
  const sites: Site[] = [];
  /** For each line of the text, the edits that an error there is due to. */
  const owners: (readonly ProposedEdit[])[] = [[], []];
  let [text, next, number] = ['', 0, 0];
  const write = (part: string, owner: readonly ProposedEdit[]): void => {
    text += part;
    for (const _ of part.matchAll(/\n/g)) owners.push(owner);
  };
  const copy = (from: number, to: number, owner: readonly ProposedEdit[]): void => {
    const added = additions[0]?.[0] <= to ? additions.shift() : undefined;
    write(source.slice(from, added?.[0] ?? to) + (added?.[1] ?? ''), owner);
    if (added) copy(added[0], to, owner);
  };
  const writeRange = (from: number, to: number, owner: readonly ProposedEdit[]): void => {
    let at = from;
    while (units[next] && units[next].node.endIndex <= to) {
      const unit = units[next++];
      copy(at, unit.node.startIndex, owner);
      writeUnit(unit);
      at = unit.node.endIndex;
    }
    copy(at, to, owner);
  };
  const writeUnit = ({ node: { startIndex, endIndex, startPosition }, kind, edits: own }: Unit): void => {
    const site = {
      line: startPosition.row + 1,
      trap: ++number,
      edits: own.map((edit) => ({ edit, number: ++number })),
    };
    sites.push(site);
    const isStatement = kind === 'statement';
    const isOff = `${current}<${site.trap}||${current}>${number}`;
    const [opening, closing] = isStatement ? ['{', '}'] : typed(kind, '\0').split('\0');
    write(isStatement ? `\n{if(${isOff}){` : `\n(${isOff}?${opening}`, own);
    writeRange(startIndex, endIndex, own);
    write(`\n${closing}`, own);
    for (const { edit, number: on } of site.edits) {
      const form = source.slice(startIndex, edit.start) + edit.text + source.slice(edit.end, endIndex);
      write(`\n${isStatement ? `else if(${current}==${on})` : `:${current}==${on}?`}${opening}${form}\n${closing}`, [
        edit,
      ]);
    }
    // The unit's own form follows the trap, so that the compiler sees the same flow and the same type.
    const plain = opening + source.slice(startIndex, endIndex);
    write(
      isStatement
        ? `\nelse{if(${trap});${plain}\n${closing}}}`
        : `\n:${trap}?${plain}\n${closing}:${plain}\n${closing})`,
      own,
    );
  };
  writeRange(0, source.length, []);
  return {
    text,
    sites,
    blame(message) {
      const blamed = [...message.matchAll(switching.errorLine)].map(([, line]) => owners[Number(line)] ?? []);
      // One bad form may confuse the compiler about what surrounds it.
      return [
        ...new Set(
          (blamed.some(({ length }) => length === 1) ? blamed.filter(({ length }) => length === 1) : blamed).flat(),
        ),
      ];
    },
  };
}

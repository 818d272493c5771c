// What C, C++ and Java share: a declaration gives the result's type first, and then the name.

import type { ValueType } from '../../model/signature.js';
import { INSIDE, itemsIn, NAME, pattern, rangeOf, type Scope, scopesOf } from './outline.js';

export interface TypedFunction {
  readonly name: string;
  readonly scope: Scope;
  /** The modifiers and the result's type. */
  readonly head: string;
  readonly parameters: readonly { name: string; written: string; isOptional: boolean }[];
  readonly start: number;
  readonly end: number;
}

const FUNCTION = pattern(
  String.raw`(?<![\p{L}\p{N}_$~@])(?<name>${NAME})\s*\((?<parameters>${INSIDE}*)\)(?<tail>[^;{}()=]*|\s*:[^;{}]*)\{${INSIDE}*\}`,
);

/** Brackets after a name belong to its type. */
function parameterOf(declaration: string, at: number): TypedFunction['parameters'][number] {
  const [declared, initial] = declaration.replace(/\s+/g, ' ').split('=');
  const [, type, name, brackets] = /^(.*[ *&>\].])([\p{L}\p{N}_$]+) ?((?:\[[^\]]*\] ?)*)$/u.exec(declared.trim()) ?? [];
  const written = type ? type.trim() + brackets.replaceAll(' ', '') : declared.trim();
  return { name: name ?? `argument${at + 1}`, written, isOptional: initial !== undefined };
}

export const typedFunctionsIn = (code: string, keywords: string): TypedFunction[] =>
  scopesOf(code, keywords)
    .flatMap((scope) =>
      [...scope.outline.matchAll(FUNCTION)].map((match): TypedFunction => {
        const { name = '', tail = '' } = match.groups ?? {};
        const from = 1 + Math.max(...[';', '}'].map((end) => scope.outline.lastIndexOf(end, match.index)));
        const head = code
          .slice(Math.max(from, scope.body[0]), match.index)
          .replace(/\b(public|private|protected)\s*:|@\w+(\s*\([^)]*\))?|\[\[.*?\]\]/g, '');
        const declarations = itemsIn(code, rangeOf(match, 'parameters') ?? [0, 0]).map((range) => code.slice(...range));
        return {
          name,
          scope,
          head: (/->(.*)/s.exec(tail)?.[1] ?? head).replace(/\s+/g, ' ').trim(),
          parameters: declarations.filter((each) => each.trim() !== 'void').map(parameterOf),
          start: match.index,
          end: match.index + match[0].length,
        };
      }),
    )
    .sort((a, b) => a.start - b.start);

export const listOf = (item: ValueType | undefined): ValueType | undefined =>
  item && { ...item, depth: item.depth + 1 };

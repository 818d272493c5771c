// Finds the arrays that a program declares as variables.

import { isName, type Span, type Tokens } from './tokens.js';

export interface DeclaredArray {
  readonly name: string;
  /** Where its name stands. */
  readonly at: number;
  /** The words of its declaration before the first variable. */
  readonly type: readonly string[];
  /** What stands in each pair of square brackets. */
  readonly lengths: readonly Span[];
  readonly isLocal: boolean;
  /** The place after its last bracket. */
  readonly end: number;
}

const NO_TYPE = /^(return|else|do|case|goto|delete|new|throw|typedef|using|extern|sizeof|operator|and|or|not|xor)$/;
const IN_TYPE = /^(::|\*)$/;

/** Where the statement that holds `at` begins. It looks past brackets, and past the braces of an initial value. */
export function statementStart(tokens: Tokens, at: number): number {
  let start = at;
  while (start > 0 && start - 1 > tokens.parent(at) && tokens.all[start - 1].part === tokens.all[at].part) {
    const text = tokens.text(start - 1);
    if (text === ';' || (text === '}' && tokens.text(start) !== ',')) break;
    start = Math.min(start - 1, tokens.partner(start - 1));
  }
  return start;
}

/** The first variable of the statement at `start`, if that is a declaration. */
function firstVariable(tokens: Tokens, start: number): number | undefined {
  // The variables of `struct { … } a[9];` have their type before the brace.
  const followsStruct = tokens.text(start - 1) === '}' && isBodyOfType(tokens, tokens.partner(start - 1));
  let names = followsStruct ? 1 : 0;
  for (let at = start, depth = 0; at < tokens.all.length; at++) {
    const text = tokens.text(at);
    if (NO_TYPE.test(text) || text === ';' || (at === start && !isName(text))) return undefined;
    if (text === '<') depth++;
    else if (depth > 0) depth -= text === '>' ? 1 : text === '>>' ? 2 : 0;
    else if (isName(text)) {
      if (tokens.text(at - 1) !== '::') names++;
      if (names > 1 && /^[[,=({]$/.test(tokens.text(at + 1))) return at;
    } else if (!IN_TYPE.test(text)) return undefined;
  }
  return undefined;
}

function isBodyOfType(tokens: Tokens, open: number): boolean {
  const head = tokens.texts({ from: statementStart(tokens, open), to: open });
  return !head.includes(')') && head.some((text) => /^(struct|class|union)$/.test(text));
}

export function bracketsAfter(tokens: Tokens, at: number): Span[] {
  const spans: Span[] = [];
  for (let open = at + 1; tokens.text(open) === '[' && tokens.partner(open) > open; open = tokens.partner(open) + 1)
    spans.push({ from: open + 1, to: tokens.partner(open) });
  return spans;
}

/** Parameters and the members of a struct are left out. */
export function arraysIn(tokens: Tokens): DeclaredArray[] {
  return tokens.find('[').flatMap((open): DeclaredArray[] => {
    const at = open - 1;
    const block = tokens.parent(at);
    if (!isName(tokens.text(at)) || tokens.all[at].part > 0) return [];
    if (block >= 0 && (tokens.text(block) !== '{' || isBodyOfType(tokens, block))) return [];
    const start = statementStart(tokens, at);
    const first = firstVariable(tokens, start);
    const lengths = bracketsAfter(tokens, at);
    const end = (lengths.at(-1)?.to ?? at) + 1;
    const isListed = tokens.text(at - 1) === ',' || (tokens.text(at - 1) === '*' && tokens.text(at - 2) === ',');
    if (first === undefined || (first !== at && !isListed) || !/^[;,={]$/.test(tokens.text(end))) return [];
    const type = tokens.texts({ from: start, to: first });
    // A macro such as `repeat a[i] = 0;` may stand where a type would.
    if (lengths.length === 0 || (tokens.text(end) === '=' && !/^[{"]/.test(tokens.text(end + 1)))) return [];
    const isInNamespace = tokens.texts({ from: block - 2, to: block }).includes('namespace');
    const isLocal = block >= 0 && !isInNamespace && !type.includes('static');
    return [{ name: tokens.text(at), at, type, lengths, isLocal, end }];
  });
}

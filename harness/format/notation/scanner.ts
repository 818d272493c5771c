import { NotationFault } from './syntax.js';
export const NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;
/** Single quotes do as well, since they get through the shells of Windows. */
export const QUOTED = /["“']((?<=')(?:\\.|[^'\\\n])*(?=')|(?<!')(?:\\.|[^"”\\\n])*(?=["”]))["”']/y;
const BLANKS = /[^\S\n]*/y;
const MOST_DEPTH = 40;

export const unescaped = (quoted: string): string => quoted.replace(/\\(.)/g, '$1');

/** A place in the notation's text. Patterns must be sticky. */
export class Scanner {
  at = 0;
  /** The names that are taken here. A chain of comparisons declares any other. */
  known = new Set(['i']);
  /** Whether a comma parts operands here, and not thousands. */
  isInCall = false;
  private depth = 0;

  constructor(readonly text: string) {}

  get isInBrackets(): boolean {
    return this.depth > 0;
  }

  sees(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const found = this.sees(pattern);
    this.at += found?.[0].length ?? 0;
    return found;
  }

  skipBlanks(): number {
    this.take(BLANKS);
    return this.at;
  }

  /** `wanted` names it for the error. */
  expect(pattern: RegExp, wanted: string): RegExpExecArray {
    this.skipBlanks();
    return this.take(pattern) ?? this.fail(`expected ${wanted}`);
  }

  fail(message: string, at: number = this.at): never {
    throw new NotationFault(message, at);
  }

  nested<T>(read: () => T): T {
    if (++this.depth > MOST_DEPTH) this.fail(`brackets may be nested ${MOST_DEPTH} deep at most`);
    const result = read();
    this.depth--;
    return result;
  }

  /** Whether the bracket that opens at `open` holds a part of the input, and not arithmetic. */
  holdsInput(open: number): boolean {
    let end = open;
    for (let depth = 0; end < this.text.length; end++) {
      depth += Number(this.text[end] === '(') - Number(this.text[end] === ')');
      if (depth === 0) break;
    }
    return /[:"'|;<>≤≥]|\b(perm|tree|graph)\(/.test(this.text.slice(open, end).replace(/\bcount\([^()]*\)/g, ''));
  }
}

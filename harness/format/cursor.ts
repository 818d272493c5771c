import { countTokens, tokensOf } from '../model/case.js';
import type { Ending } from './source.js';

const LINE_FEED = 10;
const MINUS = 45;
const ZERO = 48;
/** A double holds every whole number of so many digits. */
const EXACT_DIGITS = 15;
/** A line that is longer than its sentinel by this much is not worth splitting. */
const SENTINEL_SLACK = 200;

/** The white space of `tokensOf`. */
export const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);

/** Whether a line, or what is left of one, is the sentinel of `ending`. */
export function isSentinel(line: string, { sentinel, isWholeLine }: Ending): boolean {
  const tokens = tokensOf(line.slice(0, sentinel.join(' ').length + SENTINEL_SLACK));
  return (
    sentinel.length > 0 &&
    sentinel.every((token, at) => token === tokens[at]) &&
    (!isWholeLine || tokens.length === sentinel.length)
  );
}

/** A place in an input. One token is read ahead, and no more, so an illegal input costs no memory. */
export class Cursor {
  /** The line of the next token. */
  nextLine = 1;
  /** The next token's value if it is a plain whole number of up to 15 digits, and otherwise NaN. */
  nextWhole = Number.NaN;
  /** The line that is being read, and whether something has been taken from it. */
  line = 1;
  isLineOpen = false;
  /** Where what has been taken ends. White space after it counts only for a line of text. */
  taken = 0;
  private nextStart = 0;
  private nextEnd = 0;
  /** Cut from the text only when it is asked for, since most tokens are numbers. */
  private nextToken: string | undefined;

  constructor(private readonly text: string) {
    this.readAhead();
  }

  private readAhead(): void {
    const { text } = this;
    let start = this.nextEnd;
    for (; start < text.length && isSpace(text.charCodeAt(start)); start++)
      if (text.charCodeAt(start) === LINE_FEED) this.nextLine++;
    const firstDigit = start < text.length && text.charCodeAt(start) === MINUS ? start + 1 : start;
    let end = firstDigit;
    let size = 0;
    for (; end < text.length; end++) {
      const digit = text.charCodeAt(end) - ZERO;
      if (digit < 0 || digit > 9) break;
      size = 10 * size + digit;
    }
    const digits = end - firstDigit;
    while (end < text.length && !isSpace(text.charCodeAt(end))) end++;
    const isPlain =
      digits > 0 &&
      digits <= EXACT_DIGITS &&
      end === firstDigit + digits &&
      (end === start + 1 || text.charCodeAt(firstDigit) !== ZERO);
    this.nextWhole = isPlain ? (firstDigit > start ? -size : size) : Number.NaN;
    this.nextToken = undefined;
    this.nextStart = start;
    this.nextEnd = end;
  }

  /** The next token. It is empty at the end of the input. */
  get next(): string {
    this.nextToken ??= this.text.slice(this.nextStart, this.nextEnd);
    return this.nextToken;
  }

  private get isAtEnd(): boolean {
    return this.nextStart === this.nextEnd;
  }

  private endOfLine(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }

  /** Whether a token can be taken without ending a line first. */
  get hasToken(): boolean {
    return !this.isAtEnd && (!this.isLineOpen || this.line === this.nextLine);
  }

  takeToken(): void {
    this.line = this.nextLine;
    this.isLineOpen = true;
    this.taken = this.nextEnd;
    this.readAhead();
  }

  /** The rest of the line with its spaces, but for the one that parts it from a token before. */
  get restOfLine(): string {
    const start = this.taken + Number(this.isLineOpen && this.text[this.taken] === ' ');
    return this.text.slice(start, this.endOfLine(start)).replace(/\r$/, '');
  }

  takeRestOfLine(): void {
    this.taken = this.endOfLine(this.taken);
    this.isLineOpen = true;
    if (this.nextStart >= this.taken) return;
    this.nextEnd = this.taken;
    this.readAhead();
  }

  /** A line that should be empty may be missing. */
  endLine(): void {
    if (this.isAtEnd || this.nextLine > this.line) {
      this.taken = Math.min(this.text.length, this.endOfLine(this.taken) + 1);
      this.line++;
    }
    this.isLineOpen = false;
  }

  private get tokensAhead(): string {
    return this.hasToken ? this.text.slice(this.nextStart, this.endOfLine(this.nextStart)) : '';
  }

  get tokensLeftOnLine(): number {
    return countTokens(this.tokensAhead);
  }

  get isAtBlankLine(): boolean {
    return !this.isLineOpen && this.nextLine > this.line;
  }

  seesSentinel(ending: Ending): boolean {
    if (ending.isText && this.isAtBlankLine) return false;
    return this.next === ending.sentinel[0] && isSentinel(this.tokensAhead, ending);
  }

  /** At the start of a line: whether a list of lines ends here. */
  isAt(ending: Ending): boolean {
    const isBlank = this.isAtBlankLine || this.isAtEnd;
    if (isBlank && ending.isText && (ending.mayBeEmpty ? this.taken < this.text.length : this.restOfLine !== ''))
      return false;
    return this.isAtEnd || (isBlank && ending.isBlankLine === true) || this.seesSentinel({ ...ending, isText: false });
  }
}

import { IllegalInput } from '../base/errors.js';
import type { Case } from '../model/case.js';
import { countTokens } from '../model/case.js';
import type { Count, Format, IntRule } from './io.js';
import type { Unit } from './source.js';
import { codesOf, lengthOf, lowEntry, optionCodes, requireWholeBounds, Source, TiedCount } from './source.js';
import { type Entry, HIGH_PART, HIGH_UNIT, type Kind, type List, type Tape } from './tape.js';
import { TextBuilder } from './text-builder.js';

const WHOLE = /^(0|-?[1-9]\d*)$/;
const SHOWN_LETTERS = 24;
const LONGEST_MESSAGE = 400;
const LINE_FEED = 10;

const shortened = (text: string, most = SHOWN_LETTERS): string =>
  text.length > most ? `${text.slice(0, most)}…` : text;
const quoted = (token: string): string => JSON.stringify(shortened(token));
/** The white space of `tokensOf`. */
const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);

function countLetters(token: string): number {
  let letters = 0;
  for (const _ of token) letters++;
  return letters;
}

/** The parser and validator. It forgives blank lines and extra spaces, and records the tape of what it read. */
class Reader extends Source {
  readonly entries: Entry[] = [];
  readonly lists: List[] = [];
  /** The first value that the statement rules out. */
  beyond: string | undefined;
  /** The input as the format would have printed it. */
  readonly printed = new TextBuilder();
  /** The next token, which is read ahead with its line. No more is, so an illegal input costs no memory. */
  private next = '';
  private nextLine = 1;
  /** Where `next` ends in the text. */
  private at = 0;
  /** The line of which tokens have been taken, until the format ends it. */
  private openLine: number | undefined;
  /** How far letters have been read into the next token. */
  private offset = 0;
  private lastLineRead = 1;
  private lastField = '';

  constructor(
    private readonly text: string,
    private readonly recording: boolean,
  ) {
    super();
    this.readAhead();
  }

  private readAhead(): void {
    const { text } = this;
    let start = this.at;
    for (; start < text.length && isSpace(text.charCodeAt(start)); start++)
      if (text.charCodeAt(start) === LINE_FEED) this.nextLine++;
    let end = start;
    while (end < text.length && !isSpace(text.charCodeAt(end))) end++;
    this.next = text.slice(start, end);
    this.at = end;
  }

  private advance(): void {
    if (this.openLine !== undefined) this.printed.add(' ');
    this.printed.add(this.next);
    this.openLine = this.nextLine;
    this.readAhead();
  }

  /** Whether a token can be taken without ending a line first. */
  private get hasToken(): boolean {
    return this.next !== '' && (this.openLine === undefined || this.openLine === this.nextLine);
  }

  private fail(message: string): never {
    throw new IllegalInput(`line ${this.lastLineRead}: ${shortened(message, LONGEST_MESSAGE)}`);
  }

  private peek(name: string): string {
    if (!this.hasToken) this.fail(`the ${this.openLine ? 'line' : 'input'} ends where ${name} should follow`);
    this.lastLineRead = this.nextLine;
    this.lastField = name;
    return this.next;
  }

  private take(name: string): string {
    this.endToken();
    const token = this.peek(name);
    this.advance();
    return token;
  }

  private takeWhole(name: string): string {
    const token = this.take(name);
    return WHOLE.test(token) ? token : this.fail(`${name} is ${quoted(token)}, not a plain whole number`);
  }

  private requireBounds<N extends number | bigint>(name: string, shown: string, value: N, min: N, max: N): void {
    if (value < min) this.fail(`${name} is ${shortened(shown)}, below ${min}`);
    if (value > max) this.fail(`${name} is ${shortened(shown)}, above ${max}`);
  }

  private record(
    field: string,
    kind: Kind,
    value: number,
    min: number,
    max: number,
    options?: readonly number[],
  ): void {
    if (this.recording || !options) this.entries.push({ field, kind, value, min, max, options });
  }

  protected whole(name: string, kind: Kind, min: number, max: number, rule?: IntRule): number {
    requireWholeBounds(name, min, max);
    const token = this.takeWhole(name);
    const value = Number(token);
    this.requireBounds(name, token, value, min, max);
    if (rule?.distinct?.has(value)) this.fail(`${name} is ${value}, but ${rule.because ?? 'that is taken already'}`);
    if (rule?.where && !rule.where(value)) this.fail(`${name} is ${value}, but ${rule.because ?? 'that is ruled out'}`);
    if (rule?.stated && (value < rule.stated[0] || value > rule.stated[1]))
      this.beyond ??= `line ${this.lastLineRead} has ${name} = ${value}, where the statement allows ${rule.stated.join(' to ')}`;
    rule?.distinct?.add(value);
    this.record(name, kind, value, min, max);
    return value;
  }

  count(name: string, min: number, max: number, rule?: IntRule): Count {
    return new TiedCount(this.whole(name, 'count', min, max, rule), this.entries.length - 1);
  }

  /** The groups of tokens that are left on the line, or of lines that are left in the input. */
  private groupsLeft(unit: Exclude<Unit, 'letters'>): number {
    if (!this.hasToken) return 0;
    const from = this.at - this.next.length;
    const lineEnd = this.text.indexOf('\n', from);
    if ('tokens' in unit)
      return Math.ceil(countTokens(this.text.slice(from, lineEnd < 0 ? undefined : lineEnd)) / unit.tokens);
    return Math.ceil(
      this.text
        .slice(from)
        .split('\n')
        .filter((line) => line.trim()).length / unit.lines,
    );
  }

  unstatedLength(name: string, min: number, max: number, unit: Unit): Count {
    const length =
      unit !== 'letters' ? this.groupsLeft(unit) : min === 0 && !this.hasToken ? 0 : countLetters(this.peek(name));
    if (this.hasToken) this.lastLineRead = this.nextLine;
    this.requireBounds(name, String(length), length, min, max);
    this.record(name, 'count', length, min, max);
    return new TiedCount(length, this.entries.length - 1);
  }

  bigint(name: string, min: bigint, max: bigint): bigint {
    const token = this.takeWhole(name);
    // Converting millions of digits takes seconds, and a number with more digits than its bounds is beyond them.
    const value = BigInt(token.slice(0, String(min).length + String(max).length + 2));
    this.requireBounds(name, token, value, min, max);
    const high = Number(value / HIGH_UNIT);
    this.record(name + HIGH_PART, 'high', high, Number(min / HIGH_UNIT), Number(max / HIGH_UNIT));
    this.entries.push(lowEntry(name, value, min, max));
    return value;
  }

  decimal(name: string, min: number, max: number, places: number): number {
    const token = this.take(name);
    const digits = /^-?\d+(?:\.(\d+))?$/.exec(token) ?? this.fail(`${name} is ${quoted(token)}, not a decimal`);
    if ((digits[1] ?? '').length > places)
      this.fail(`${name} is ${shortened(token)}, with more than ${places} decimal places`);
    const value = Number(token);
    this.requireBounds(name, token, value, min, max);
    const scaled = (number: number): number => Math.round(number * 10 ** places);
    this.entries.push({ field: name, kind: 'int', value: scaled(value), min: scaled(min), max: scaled(max), places });
    return value;
  }

  oneOf<T extends string | number>(name: string, options: readonly T[]): T {
    const token = this.take(name);
    const at = options.indexOf((typeof options[0] === 'number' && WHOLE.test(token) ? Number(token) : token) as T);
    if (at < 0) {
      const listed = options.slice(0, 8).map((option) => shortened(String(option)));
      this.fail(`${name} is ${quoted(token)}, not one of ${listed.join(', ')}${options.length > 8 ? ', …' : ''}`);
    }
    const codes = optionCodes(options);
    this.record(name, 'choice', codes[at], 0, 0, codes);
    return options[at];
  }

  letter(name: string, alphabet: string): string {
    const code = this.peek(name).codePointAt(this.offset);
    if (code === undefined) this.fail(`${name} has only ${this.offset} letters; more should follow`);
    const letter = String.fromCodePoint(code);
    const codes = codesOf(alphabet);
    if (!codes.includes(code)) {
      this.fail(`${name} is ${quoted(letter)} at letter ${this.offset + 1}, where only ${quoted(alphabet)} are legal`);
    }
    this.offset += letter.length;
    this.record(name, 'choice', code, 0, 0, codes);
    return letter;
  }

  protected endToken(): void {
    if (this.offset === 0) return;
    const token = this.next;
    this.advance();
    if (token.length > this.offset)
      this.fail(`${this.lastField} is ${quoted(token)}, which has ${token.length} letters, not ${this.offset}`);
    this.offset = 0;
  }

  literal(expected: string | number): void {
    const token = this.take(String(expected));
    if (token !== String(expected)) this.fail(`found ${quoted(token)} where ${shortened(String(expected))} should be`);
  }

  endLine(): void {
    this.endToken();
    if (this.openLine && this.hasToken)
      this.fail(`found ${quoted(this.next)} where the line should end, after ${shortened(this.lastField)}`);
    this.openLine = undefined;
    this.printed.add('\n');
  }

  repeat<T>(count: Count | number, item: (index: number) => T): T[] {
    const items: T[] = [];
    const starts = [this.entries.length];
    for (let index = 0; index < lengthOf(count); index++) {
      items.push(item(index));
      if (this.recording) starts.push(this.entries.length);
    }
    if (count instanceof TiedCount) this.lists.push({ count: count.entry, starts });
    return items;
  }

  require(condition: boolean, message: string): void {
    if (!condition) this.fail(message);
  }

  finish(): void {
    if (this.openLine || this.offset > 0) this.endLine();
    const after = this.lastField && `, after ${shortened(this.lastField)}`;
    if (this.hasToken) this.fail(`found ${quoted(this.peek(''))} where the input should end${after}`);
  }
}

/** Throws `IllegalInput`, naming the line, the field and the bound. Unless `recording`, the tape has numbers only. */
export function parse<T>(format: Format<T>, text: string, recording = true): Case<T> & Tape {
  const reader = new Reader(text, recording);
  const value = format(reader);
  reader.finish();
  return { text: reader.printed.finish(), value, entries: reader.entries, lists: reader.lists, beyond: reader.beyond };
}

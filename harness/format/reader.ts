import { IllegalInput } from '../base/errors.js';
import type { Case } from '../model/case.js';
import { Cursor } from './cursor.js';
import type { Count, Format } from './io.js';
import { replayedTape } from './replayer.js';
import type { ChoiceRule, Ending, NumberRule, Spelling, Unit } from './source.js';
import { codesOf, lengthOf, lowEntry, optionCodes, requireWholeBounds, Source, TiedCount } from './source.js';
import { type Entry, HIGH_PART, HIGH_UNIT, type Kind, type List, type Tape } from './tape.js';
import { TextBuilder } from './text-builder.js';

const WHOLE = /^(0|-?[1-9]\d*)$/;
const SHOWN_LETTERS = 24;
const LONGEST_MESSAGE = 400;

const shortened = (text: string, most = SHOWN_LETTERS): string =>
  text.length > most ? `${text.slice(0, most)}…` : text;
const quoted = (token: string): string => JSON.stringify(shortened(token));

function countLetters(token: string): number {
  let letters = 0;
  for (const _ of token) letters++;
  return letters;
}

/** The count of a list that is read until its ending. Its value is only the least that it can be. */
class OpenCount extends TiedCount {
  constructor(
    least: number,
    entry: number,
    readonly ending: Ending,
  ) {
    super(least, entry);
  }
}

/** The parser and validator. It forgives blank lines and extra spaces, and records the tape of what it read. */
class Reader extends Source {
  readonly entries: Entry[] = [];
  readonly lists: List[] = [];
  /** The first value that the statement rules out. */
  beyond: string | undefined;
  /** The input as the format would have printed it. */
  readonly printed = new TextBuilder();
  private readonly cursor: Cursor;
  /** The line of text whose letters are being read, in place of the next token's. */
  private line: string | undefined;
  /** How far letters have been read into the next token. */
  private offset = 0;
  private lastLineRead = 1;
  private lastField = '';

  constructor(
    text: string,
    private readonly recording: boolean,
  ) {
    super();
    this.cursor = new Cursor(text);
  }

  private advance(): void {
    const { cursor } = this;
    if (cursor.isLineOpen) this.printed.add(' ');
    this.printed.add(cursor.next);
    cursor.takeToken();
  }

  private fail(message: string): never {
    throw new IllegalInput(`line ${this.lastLineRead}: ${shortened(message, LONGEST_MESSAGE)}`);
  }

  private peek(name: string): string {
    const { cursor } = this;
    if (!cursor.hasToken) this.fail(`the ${cursor.isLineOpen ? 'line' : 'input'} ends where ${name} should follow`);
    this.lastLineRead = cursor.nextLine;
    this.lastField = name;
    return cursor.next;
  }

  private takeLine(name: string): string {
    this.endToken();
    const { cursor } = this;
    const line = cursor.restOfLine;
    this.printed.add(cursor.isLineOpen && line !== '' ? ` ${line}` : line);
    cursor.takeRestOfLine();
    this.lastLineRead = cursor.line;
    this.lastField = name;
    return line;
  }

  private take(name: string): string {
    this.endToken();
    const token = this.peek(name);
    this.advance();
    return token;
  }

  private takeWhole(name: string, width?: number): string {
    const token = this.take(name);
    if (width)
      return token.length === width && /^\d+$/.test(token)
        ? token
        : this.fail(`${name} is ${quoted(token)}, not ${width} digits`);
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

  private requireRule(name: string, token: string, value: number, rule: NumberRule): void {
    if (rule.where && !rule.where(value)) this.fail(`${name} is ${token}, but ${rule.because ?? 'that is ruled out'}`);
    if (rule.distinct?.has(value)) this.fail(`${name} is ${token}, but ${rule.because ?? 'that is taken already'}`);
    rule.distinct?.add(value);
  }

  protected whole(name: string, kind: Kind, min: number, max: number, rule?: NumberRule): number {
    requireWholeBounds(name, min, max);
    const token = this.takeWhole(name, rule?.width);
    const value = Number(token);
    this.requireBounds(name, token, value, min, max);
    if (rule) this.requireRule(name, token, value, rule);
    if (rule?.stated && (value < rule.stated[0] || value > rule.stated[1]))
      this.beyond ??= `line ${this.lastLineRead} has ${name} = ${value}, where the statement allows ${rule.stated.join(' to ')}`;
    this.record(name, kind, value, min, max);
    return value;
  }

  count(name: string, min: number, max: number, rule?: NumberRule): Count {
    return new TiedCount(this.whole(name, 'count', min, max, rule), this.entries.length - 1);
  }

  unstatedLength(name: string, min: number, max: number, unit: Unit): Count {
    const { cursor } = this;
    if (typeof unit === 'object' && 'sentinel' in unit) {
      this.record(name, 'count', min, min, max);
      return new OpenCount(min, this.entries.length - 1, unit);
    }
    let length: number;
    if (unit === 'text') length = countLetters(cursor.restOfLine);
    else if (min === 0 && (cursor.isAtBlankLine || !cursor.hasToken)) length = 0;
    else if (unit === 'letters') length = countLetters(this.peek(name));
    else length = Math.max(0, Math.ceil((cursor.tokensLeftOnLine - unit.spare) / unit.tokens));
    if (unit === 'text' || cursor.hasToken) this.lastLineRead = unit === 'text' ? cursor.line : cursor.nextLine;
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

  decimal(name: string, min: number, max: number, places: number, rule?: NumberRule): number {
    const token = this.take(name);
    const digits = /^-?\d+(?:\.(\d+))?$/.exec(token) ?? this.fail(`${name} is ${quoted(token)}, not a decimal`);
    if ((digits[1] ?? '').length > places)
      this.fail(`${name} is ${shortened(token)}, with more than ${places} decimal places`);
    const value = Number(token);
    this.requireBounds(name, token, value, min, max);
    const scaled = (number: number): number => Math.round(number * 10 ** places);
    if (rule) this.requireRule(name, token, scaled(value), rule);
    this.entries.push({ field: name, kind: 'int', value: scaled(value), min: scaled(min), max: scaled(max), places });
    return value;
  }

  oneOf<T extends string | number>(name: string, options: readonly T[], rule?: ChoiceRule): T {
    const token = this.take(name);
    const at = options.indexOf((typeof options[0] === 'number' && WHOLE.test(token) ? Number(token) : token) as T);
    if (at < 0) {
      const listed = options.slice(0, 8).map((option) => shortened(String(option)));
      this.fail(`${name} is ${quoted(token)}, not one of ${listed.join(', ')}${options.length > 8 ? ', …' : ''}`);
    }
    if (rule && !rule.where(options[at])) this.fail(`${name} is ${quoted(token)}, but ${rule.because}`);
    const codes = optionCodes(options);
    this.record(name, 'choice', codes[at], 0, 0, codes);
    return options[at];
  }

  letter(name: string, alphabet: string, rule?: ChoiceRule): string {
    const code = (this.line ?? this.peek(name)).codePointAt(this.offset);
    if (code === undefined) this.fail(`${name} has only ${this.offset} letters; more should follow`);
    const letter = String.fromCodePoint(code);
    const codes = codesOf(alphabet, this.line !== undefined);
    if (!codes.includes(code)) {
      this.fail(`${name} is ${quoted(letter)} at letter ${this.offset + 1}, where only ${quoted(alphabet)} are legal`);
    }
    if (rule && !rule.where(letter))
      this.fail(`${name} is ${quoted(letter)} at letter ${this.offset + 1}, but ${rule.because}`);
    this.offset += letter.length;
    this.record(name, 'choice', code, 0, 0, codes);
    return letter;
  }

  textLine(name: string, ask: () => string): string {
    const line = this.takeLine(name);
    this.line = line;
    ask();
    this.line = undefined;
    this.requireAllRead(line);
    return line;
  }

  spelled(name: string, spelling: Spelling): string {
    const token = spelling.isText ? this.takeLine(name) : this.take(name);
    const fault = spelling.faultOf(token);
    if (fault) this.fail(`${name} is ${quoted(token)}, ${fault}`);
    const tape =
      this.recording && replayedTape((io) => spelling.ask(io as Source), spelling.wishesFor(token), this.printed);
    if (!tape) return token;
    const before = this.entries.length;
    for (const entry of tape.entries) this.entries.push(entry);
    for (const { count, starts } of tape.lists)
      this.lists.push({ count: count + before, starts: starts.map((start) => start + before) });
    return token;
  }

  unlike(ending: Ending, ask: () => void): void {
    if (this.cursor.seesSentinel(ending)) this.fail(`found ${ending.sentinel.join(' ')} before the end of its list`);
    ask();
  }

  private requireAllRead(token: string): void {
    if (token.length > this.offset)
      this.fail(`${this.lastField} is ${quoted(token)}, which has ${token.length} letters, not ${this.offset}`);
    this.offset = 0;
  }

  protected endToken(): void {
    if (this.offset === 0) return;
    const token = this.cursor.next;
    this.advance();
    this.requireAllRead(token);
  }

  literal(expected: string | number): void {
    const token = this.take(String(expected));
    if (token !== String(expected)) this.fail(`found ${quoted(token)} where ${shortened(String(expected))} should be`);
  }

  endLine(): void {
    this.endToken();
    const { cursor } = this;
    if (cursor.isLineOpen && cursor.hasToken)
      this.fail(`found ${quoted(cursor.next)} where the line should end, after ${shortened(this.lastField)}`);
    cursor.endLine();
    this.printed.add('\n');
  }

  repeat<T>(count: Count | number, item: (index: number) => T): T[] {
    const items: T[] = [];
    const starts = [this.entries.length];
    const open = count instanceof OpenCount ? count : undefined;
    const most = open ? this.entries[open.entry].max : lengthOf(count);
    while (items.length < most && !(open && this.cursor.isAt(open.ending))) {
      items.push(item(items.length));
      if (this.recording) starts.push(this.entries.length);
    }
    if (open) this.close(open, items.length);
    if (count instanceof TiedCount) this.lists.push({ count: count.entry, starts });
    return items;
  }

  private close({ entry, ending }: OpenCount, length: number): void {
    const { field, min, max } = this.entries[entry];
    if (!this.cursor.isAt(ending)) this.fail(`${field} is above ${max}`);
    this.requireBounds(field, String(length), length, min, max);
    this.entries[entry] = { ...this.entries[entry], value: length };
  }

  require(condition: boolean, message: string): void {
    if (!condition) this.fail(message);
  }

  finish(): void {
    if (this.cursor.isLineOpen || this.offset > 0) this.endLine();
    const after = this.lastField && `, after ${shortened(this.lastField)}`;
    if (this.cursor.hasToken) this.fail(`found ${quoted(this.peek(''))} where the input should end${after}`);
  }
}

/** Throws `IllegalInput`, naming the line, the field and the bound. Unless `recording`, the tape has numbers only. */
export function parse<T>(format: Format<T>, text: string, recording = true): Case<T> & Tape {
  const reader = new Reader(text, recording);
  const value = format(reader);
  reader.finish();
  return { text: reader.printed.finish(), value, entries: reader.entries, lists: reader.lists, beyond: reader.beyond };
}

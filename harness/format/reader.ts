import { IllegalInput } from '../base/errors.js';
import type { Case } from '../model/case.js';
import { type FieldRange, type FieldRanges, widen, wideRange } from '../model/coverage.js';
import { Cursor } from './cursor.js';
import type { Count, Format } from './io.js';
import { replayedTape } from './replayer.js';
import type { ChoiceRule, Ending, NumberRule, Spelling, Unit } from './source.js';
import { codesOf, lengthOf, letterOf, lowEntry, optionCodes, requireWholeBounds, Source, TiedCount } from './source.js';
import { type Entry, HIGH_UNIT, type Kind, type List, type Tape } from './tape.js';
import { TextBuilder } from './text-builder.js';
import { wideBoundsOf } from './wide.js';

const WHOLE = /^(0|-?[1-9]\d*)$/;
const SPACE = 32;
const LINE_FEED = 10;
const QUICK_DIGITS = 40;
const SHOWN_LETTERS = 24;
const LONGEST_MESSAGE = 400;

const shortened = (text: string, most = SHOWN_LETTERS): string =>
  text.length > most ? `${text.slice(0, most)}…` : text;
const quoted = (token: string): string => JSON.stringify(shortened(token));

/** Whether each letter of a word is in ASCII, and is one of `codes`. */
function isAsciiOf(word: string, codes: readonly number[]): boolean {
  const isAllowed = new Array<boolean>(128);
  for (const code of codes) if (code < 128) isAllowed[code] = true;
  for (let at = 0; at < word.length; at++) if (isAllowed[word.charCodeAt(at)] !== true) return false;
  return true;
}

function countLetters(token: string): number {
  if (!/[\ud800-\udbff]/.test(token)) return token.length;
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
  private readonly ranges: FieldRanges = new Map();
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
    if (cursor.isLineOpen) this.printed.addAscii(SPACE);
    if (Number.isNaN(cursor.nextWhole)) this.printed.add(cursor.next);
    else this.printed.addWhole(cursor.nextWhole);
    cursor.takeToken();
  }

  private fail(message: string): never {
    throw new IllegalInput(`line ${this.lastLineRead}: ${shortened(message, LONGEST_MESSAGE)}`);
  }

  private requireToken(name: string): void {
    const { cursor } = this;
    if (!cursor.hasToken) this.fail(`the ${cursor.isLineOpen ? 'line' : 'input'} ends where ${name} should follow`);
    this.lastLineRead = cursor.nextLine;
    this.lastField = name;
  }

  private peek(name: string): string {
    this.requireToken(name);
    return this.cursor.next;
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

  private record(field: string, kind: Kind, value: number, min: number, max: number, places?: number): void {
    if (this.recording || kind === 'count') this.entries.push({ field, kind, value, min, max, places });
    else this.recordRange(field, { lowest: value, highest: value, min, max, places });
  }

  /** With no recording, one entry stands for all the values of a field. */
  private recordRange(field: string, range: FieldRange): void {
    const { ranges } = this;
    const { size } = ranges;
    widen(ranges, field, range);
    if (ranges.size > size)
      this.entries.push({
        field,
        kind: 'int',
        value: range.lowest,
        min: range.min,
        max: range.max,
        whole: ranges.get(field),
      });
  }

  private recordChoice(field: string, value: number, options: readonly number[]): void {
    this.entries.push({ field, kind: 'choice', value, min: 0, max: 0, options });
  }

  private requireRule(name: string, shown: string | number, value: number, rule: NumberRule): void {
    if (rule.where && !rule.where(value)) this.fail(`${name} is ${shown}, but ${rule.because ?? 'that is ruled out'}`);
    const { distinct } = rule;
    if (distinct && distinct.size === distinct.add(value).size)
      this.fail(`${name} is ${shown}, but ${rule.because ?? 'that is taken already'}`);
  }

  protected whole(name: string, kind: Kind, min: number, max: number, rule?: NumberRule): number {
    requireWholeBounds(name, min, max);
    this.endToken();
    this.requireToken(name);
    let value = this.cursor.nextWhole;
    let token: string | undefined;
    if (value >= min && value <= max && !rule?.width) this.advance();
    else {
      token = this.takeWhole(name, rule?.width);
      value = Number(token);
      this.requireBounds(name, token, value, min, max);
    }
    if (rule) this.requireRule(name, token ?? value, value, rule);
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
    const value = BigInt(token.length < QUICK_DIGITS ? token : token.slice(0, `${min}${max}`.length + 2));
    this.requireBounds(name, token, value, min, max);
    if (this.recording) {
      const { highName, highMin, highMax } = wideBoundsOf(name, min, max);
      this.record(highName, 'high', Number(value / HIGH_UNIT), highMin, highMax);
      this.entries.push(lowEntry(name, value, min, max));
    } else this.recordRange(name, wideRange(value, min, max));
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
    this.record(name, 'int', scaled(value), scaled(min), scaled(max), places);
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
    if (this.recording) {
      const codes = optionCodes(options);
      this.recordChoice(name, codes[at], codes);
    }
    return options[at];
  }

  letter(name: string, alphabet: string, rule?: ChoiceRule): string {
    const code = (this.line ?? this.peek(name)).codePointAt(this.offset);
    if (code === undefined) this.fail(`${name} has only ${this.offset} letters; more should follow`);
    const letter = letterOf(code);
    const codes = codesOf(alphabet, this.line !== undefined);
    if (!codes.includes(code)) {
      this.fail(`${name} is ${quoted(letter)} at letter ${this.offset + 1}, where only ${quoted(alphabet)} are legal`);
    }
    if (rule && !rule.where(letter))
      this.fail(`${name} is ${quoted(letter)} at letter ${this.offset + 1}, but ${rule.because}`);
    this.offset += letter.length;
    if (this.recording) this.recordChoice(name, code, codes);
    return letter;
  }

  /** With no recording, a legal word is taken whole. Any other is read letter by letter, which finds what is wrong. */
  protected override letters(name: string, count: Count | number, alphabet: string): string {
    this.endToken();
    const { cursor } = this;
    const isLegal =
      !this.recording &&
      !alphabet.includes(' ') &&
      cursor.hasToken &&
      cursor.next.length === lengthOf(count) &&
      isAsciiOf(cursor.next, codesOf(alphabet));
    return isLegal ? this.take(name) : super.letters(name, count, alphabet);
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
    this.printed.addAscii(LINE_FEED);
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
    if (this.recording && count instanceof TiedCount) this.lists.push({ count: count.entry, starts });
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

/** Throws `IllegalInput`, naming the line, the field and the bound. Unless `recording`, the tape serves only `rangesOf`. */
export function parse<T>(format: Format<T>, text: string, recording = true): Case<T> & Tape {
  const reader = new Reader(text, recording);
  const value = format(reader);
  reader.finish();
  return { text: reader.printed.finish(), value, entries: reader.entries, lists: reader.lists, beyond: reader.beyond };
}

import { IllegalInput } from '../base/errors.js';
import { type Case, tokensOf } from '../model/case.js';
import type { Count, Format, IntRule } from './io.js';
import { codesOf, lengthOf, lowBounds, optionCodes, requireWholeBounds, Source, TiedCount } from './source.js';
import { type Entry, HIGH_PART, HIGH_UNIT, type Kind, type List, type Tape } from './tape.js';

const WHOLE = /^(0|-?[1-9]\d*)$/;
const quoted = (token: string): string => JSON.stringify(token.length > 24 ? `${token.slice(0, 24)}…` : token);

/** The parser and validator. It forgives blank lines and extra spaces, and records the tape of what it read. */
class Reader extends Source {
  readonly entries: Entry[] = [];
  readonly lists: List[] = [];
  /** The input as the format would have printed it. */
  printed = '';
  private readonly lines: { number: number; tokens: string[] }[];
  private line = 0;
  private token = 0;
  /** How far letters have been read into the current token. */
  private offset = 0;
  private lastLineRead = 1;

  constructor(
    text: string,
    private readonly recording: boolean,
  ) {
    super();
    const lines = text.split('\n').map((line, index) => ({ number: index + 1, tokens: tokensOf(line) }));
    this.lines = lines.filter((line) => line.tokens.length > 0);
  }

  private fail(message: string): never {
    throw new IllegalInput(`line ${this.lastLineRead}: ${message}`);
  }

  private peek(name: string): string {
    const line = this.lines[this.line];
    if (!line) this.fail(`the input ends where ${name} should follow`);
    this.lastLineRead = line.number;
    return line.tokens[this.token] ?? this.fail(`the line ends where ${name} should follow`);
  }

  private take(name: string): string {
    this.endToken();
    const token = this.peek(name);
    this.token++;
    return token;
  }

  private takeWhole(name: string): string {
    const token = this.take(name);
    return WHOLE.test(token) ? token : this.fail(`${name} is ${quoted(token)}, not a plain whole number`);
  }

  private requireBounds<N extends number | bigint>(name: string, shown: string, value: N, min: N, max: N): void {
    if (value < min) this.fail(`${name} is ${shown}, below ${min}`);
    if (value > max) this.fail(`${name} is ${shown}, above ${max}`);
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
    rule?.distinct?.add(value);
    this.record(name, kind, value, min, max);
    return value;
  }

  count(name: string, min: number, max: number): Count {
    return new TiedCount(this.whole(name, 'count', min, max), this.entries.length - 1);
  }

  protected unstatedLength(name: string, min: number, max: number): Count {
    const empty = min === 0 && !this.lines[this.line]?.tokens[this.token];
    const length = empty ? 0 : [...this.peek(name)].length;
    this.requireBounds(name, String(length), length, min, max);
    this.record(name, 'count', length, min, max);
    return new TiedCount(length, this.entries.length - 1);
  }

  bigint(name: string, min: bigint, max: bigint): bigint {
    const token = this.takeWhole(name);
    const value = BigInt(token);
    this.requireBounds(name, token, value, min, max);
    const high = Number(value / HIGH_UNIT);
    this.record(name + HIGH_PART, 'high', high, Number(min / HIGH_UNIT), Number(max / HIGH_UNIT));
    this.record(name, 'int', Number(value % HIGH_UNIT), ...lowBounds(high, min, max));
    return value;
  }

  decimal(name: string, min: number, max: number, places: number): number {
    const token = this.take(name);
    const digits = /^-?\d+(?:\.(\d+))?$/.exec(token) ?? this.fail(`${name} is ${quoted(token)}, not a decimal`);
    if ((digits[1] ?? '').length > places) this.fail(`${name} is ${token}, with more than ${places} decimal places`);
    const value = Number(token);
    this.requireBounds(name, token, value, min, max);
    const scaled = (number: number): number => Math.round(number * 10 ** places);
    this.record(name, 'int', scaled(value), scaled(min), scaled(max));
    return value;
  }

  oneOf<T extends string | number>(name: string, options: readonly T[]): T {
    const token = this.take(name);
    const at = options.indexOf((typeof options[0] === 'number' && WHOLE.test(token) ? Number(token) : token) as T);
    const listed = `${options.slice(0, 8).join(', ')}${options.length > 8 ? ', …' : ''}`;
    if (at < 0) this.fail(`${name} is ${quoted(token)}, not one of ${listed}`);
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
    const token = this.lines[this.line].tokens[this.token++];
    if (token.length > this.offset) this.fail(`${quoted(token)} has ${token.length} letters, not ${this.offset}`);
    this.offset = 0;
  }

  literal(expected: string | number): void {
    const token = this.take(String(expected));
    if (token !== String(expected)) this.fail(`found ${quoted(token)} where ${expected} should be`);
  }

  endLine(): void {
    this.endToken();
    if (this.token > 0) {
      const { tokens } = this.lines[this.line++];
      if (tokens.length > this.token) this.fail(`found ${quoted(tokens[this.token])} where the line should end`);
      this.printed += tokens.join(' ');
      this.token = 0;
    }
    this.printed += '\n';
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
    if (this.token > 0 || this.offset > 0) this.endLine();
    if (this.line < this.lines.length) this.fail(`found ${quoted(this.peek(''))} where the input should end`);
  }
}

/** Throws `IllegalInput`, naming the line, the field and the bound. Unless `recording`, the tape has numbers only. */
export function parse<T>(format: Format<T>, text: string, recording = true): Case<T> & Tape {
  const reader = new Reader(text, recording);
  const value = format(reader);
  reader.finish();
  return { text: reader.printed, value, entries: reader.entries, lists: reader.lists };
}

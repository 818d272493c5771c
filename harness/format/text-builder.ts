let bytes = Buffer.allocUnsafeSlow(1 << 16);

const ZERO = 48;
const MINUS = 45;
/** The digits of a number below 2^53, and its sign. */
const LONGEST_WHOLE = 17;
const BILLION = 1e9;

function grow(room: number): void {
  bytes = Buffer.concat([bytes], 2 * (bytes.length + room));
}

function digitsIn(value: number): number {
  if (value < 1e5) return value < 100 ? (value < 10 ? 1 : 2) : value < 1e3 ? 3 : value < 1e4 ? 4 : 5;
  return value < 1e7 ? (value < 1e6 ? 6 : 7) : value < 1e8 ? 8 : 9;
}

/**
 * Builds one text at a time in a shared buffer. With `+=`, a long input is a rope of 300,000 nodes, and
 * collecting those took longer than drawing them.
 */
export class TextBuilder {
  /** In bytes. Lowering it takes back what was added since. */
  length: number;

  /** A text that is built while another is unfinished must `start` at the length of that one. */
  constructor(private readonly start = 0) {
    this.length = start;
  }

  add(part: string): void {
    if (this.length + 3 * part.length > bytes.length) grow(3 * part.length);
    let end = this.length;
    for (let at = 0; at < part.length; at++) {
      const code = part.charCodeAt(at);
      if (code > 127) {
        this.length += bytes.write(part, this.length);
        return;
      }
      bytes[end++] = code;
    }
    this.length = end;
  }

  /** `code` is below 128. */
  addAscii(code: number): void {
    if (this.length >= bytes.length) grow(1);
    bytes[this.length++] = code;
  }

  /** Spares making a string of each number. `value` is a safe integer. */
  addWhole(value: number): void {
    if (this.length + LONGEST_WHOLE > bytes.length) grow(LONGEST_WHOLE);
    if (value < 0) bytes[this.length++] = MINUS;
    const size = Math.abs(value);
    if (size < BILLION) {
      this.addDigits(size | 0, digitsIn(size));
      return;
    }
    const high = Math.floor(size / BILLION);
    this.addDigits(high | 0, digitsIn(high));
    this.addDigits((size - high * BILLION) | 0, 9);
  }

  /** A number below 10^15 as fifteen digits. */
  addPadded(value: number): void {
    if (this.length + LONGEST_WHOLE > bytes.length) grow(LONGEST_WHOLE);
    const high = Math.floor(value / BILLION);
    this.addDigits(high | 0, 6);
    this.addDigits((value - high * BILLION) | 0, 9);
  }

  private addDigits(value: number, digits: number): void {
    const start = this.length;
    const buffer = bytes;
    let rest = value;
    for (let at = start + digits - 1; at > start; at--) {
      const higher = (rest / 10) | 0;
      buffer[at] = ZERO + rest - 10 * higher;
      rest = higher;
    }
    buffer[start] = ZERO + rest;
    this.length = start + digits;
  }

  /** The line that starts at byte `from`, or its first `most` bytes. */
  lineAt(from: number, most: number): string {
    return bytes.toString('utf8', from, Math.min(this.length, from + most)).split('\n', 1)[0];
  }

  finish(): string {
    return bytes.toString('utf8', this.start, this.length);
  }
}

let bytes = Buffer.allocUnsafeSlow(1 << 16);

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
    if (this.length + 3 * part.length > bytes.length)
      bytes = Buffer.concat([bytes], 2 * (bytes.length + 3 * part.length));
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

  /** Spares making a string of each number. */
  addWhole(value: number): void {
    if (value < 0 || value >= 2 ** 31 || this.length + 10 > bytes.length) {
      this.add(String(value));
      return;
    }
    for (let rest = value; ; rest = (rest / 10) | 0) {
      this.length++;
      if (rest < 10) break;
    }
    let at = this.length;
    for (let rest = value | 0; ; rest = (rest / 10) | 0) {
      bytes[--at] = 48 + (rest % 10);
      if (rest < 10) break;
    }
  }

  /** The line that starts at byte `from`, or its first `most` bytes. */
  lineAt(from: number, most: number): string {
    return bytes.toString('utf8', from, Math.min(this.length, from + most)).split('\n', 1)[0];
  }

  finish(): string {
    return bytes.toString('utf8', this.start, this.length);
  }
}

/** A stream in text mode writes each line's end as CRLF. */
export const asJudged = (output: string): string => output.replaceAll('\r\n', '\n');

/** The same for a stream, whose chunks may part the two bytes. */
export class JudgedStream {
  private held = '';

  constructor(private readonly hear: (bytes: Buffer) => void) {}

  write(bytes: Buffer): void {
    const text = asJudged(this.held + bytes.toString('latin1'));
    this.held = bytes.at(-1) === '\r'.charCodeAt(0) ? '\r' : '';
    this.pass(text.slice(0, text.length - this.held.length));
  }

  /** Call this when no line feed is about to follow. */
  flush(): void {
    const { held } = this;
    this.held = '';
    this.pass(held);
  }

  private pass(text: string): void {
    if (text) this.hear(Buffer.from(text, 'latin1'));
  }
}

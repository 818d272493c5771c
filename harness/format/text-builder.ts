let bytes = Buffer.allocUnsafeSlow(1 << 16);

/**
 * Builds one text at a time in a shared buffer. With `+=`, a long input is a rope of 300,000 nodes, and
 * collecting those took longer than drawing them.
 */
export class TextBuilder {
  private length = 0;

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

  finish(): string {
    return bytes.toString('utf8', 0, this.length);
  }
}

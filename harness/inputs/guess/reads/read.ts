/** One step of a program's reading of its input, as far as its source shows. */
export type Read =
  /** One token or one line. It `isItem` if it goes into a list, which the name is then of. */
  | { readonly kind: 'value'; readonly name?: string; readonly isItem?: boolean }
  /** All the tokens of a line. */
  | { readonly kind: 'list'; readonly name?: string }
  /** `bounds` are the names in the loop's head. */
  | { readonly kind: 'loop'; readonly bounds: readonly string[]; readonly body: readonly Read[] }
  /** From here on, the source does not show what is read. */
  | { readonly kind: 'unknown' };

export const UNKNOWN: Read = { kind: 'unknown' };

export const namesIn = (code: string): string[] => code.match(/[A-Za-z_]\w*/g) ?? [];

export const loopOf = (head: string, body: readonly Read[]): Read[] =>
  body.length > 0 ? [{ kind: 'loop', bounds: namesIn(head), body }] : [];

/** What is read in only one arm of a condition may not be read at all. */
export const perhaps = (reads: readonly Read[]): Read[] => (reads.length > 0 ? [UNKNOWN] : []);

/** The value that is stored in `target`, such as `n`, `&a[i]` or `p[i].x`. */
export function valueInto(target: string): Read {
  const code = target.replace(/^[\s&*(]+|[\s)]+$/g, '');
  const member = /(?:\.|->)\s*(\w+)$/.exec(code)?.[1];
  if (member) return { kind: 'value', name: /^(first|second)$/.test(member) ? undefined : member };
  // The columns of a table have no names of their own.
  if (/\[\s*\d+\s*\]/.test(code)) return { kind: 'value' };
  const [, name, index] = /([A-Za-z_]\w*)\s*(\[.*\]|\+.*)?$/s.exec(code) ?? [];
  return { kind: 'value', name, isItem: index !== undefined };
}

/** Where the bracket at `open` closes, or else the end. */
export function closing(code: string, open: number): number {
  for (let at = open, depth = 0; at < code.length; at++) {
    if ('([{'.includes(code[at])) depth++;
    else if (')]}'.includes(code[at]) && --depth === 0) return at;
  }
  return code.length;
}

/** Splits at the separators that stand outside all brackets. */
export function splitOutside(code: string, separator: string): string[] {
  const parts: string[] = [];
  let from = 0;
  for (let at = 0; at < code.length; at++) {
    if ('([{'.includes(code[at])) at = closing(code, at);
    else if (code.startsWith(separator, at)) {
      parts.push(code.slice(from, at));
      from = at + separator.length;
      at = from - 1;
    }
  }
  return [...parts, code.slice(from)];
}

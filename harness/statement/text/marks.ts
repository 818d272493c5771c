// How a phrase speaks of formulas: `{V}` is a name, `{N}` any other term, `{E}` either, `{C}` a comparison, `{Q}` a
// quotation, and `{L}` whatever may be a value of the input.

export const MOST_MARKS = 0x400;
export const MARKS = { V: 0xe000, N: 0xe400, C: 0xe800, Q: 0xec00 };

const rangeOf = (kind: keyof typeof MARKS): string =>
  `${String.fromCharCode(MARKS[kind])}-${String.fromCharCode(MARKS[kind] + MOST_MARKS - 1)}`;

const KINDS: Readonly<Record<string, readonly (keyof typeof MARKS)[]>> = { E: ['V', 'N'], L: ['V', 'N', 'Q'] };

export const phrase = (source: string): RegExp =>
  new RegExp(
    source.replace(/\{([VNCQEL])\}/g, (_, kind) => `[${(KINDS[kind] ?? [kind]).map(rangeOf).join('')}]`),
    'dgi',
  );

/** Phrases are global, so `test` would keep a place. */
export const says = (text: string, pattern: RegExp): boolean => text.search(pattern) >= 0;

export interface Span {
  readonly start: number;
  readonly end: number;
}

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

/** Every place in the text stays where it was. */
export const blanked = (text: string, spans: readonly Span[]): string =>
  spans.reduce((rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end), text);

export const without = (text: string, pattern: RegExp): string =>
  text.replace(pattern, (found) => ' '.repeat(found.length));

export interface Found<Kind> extends Span {
  readonly kind: Kind;
  readonly groups: Readonly<Record<string, string | undefined>>;
}

/** What an earlier phrase of the table has matched, no later one sees. */
export function phrasesIn<Kind extends string>(
  text: string,
  table: Readonly<Record<Kind, readonly RegExp[]>>,
): Found<Kind>[] {
  const found: Found<Kind>[] = [];
  let rest = text;
  for (const kind of Object.keys(table) as Kind[])
    for (const pattern of table[kind]) {
      const matches = [...rest.matchAll(pattern)].map((match) => ({
        ...spanOf(match),
        kind,
        groups: match.groups ?? {},
      }));
      found.push(...matches);
      rest = blanked(rest, matches);
    }
  return found.sort((a, b) => a.start - b.start);
}

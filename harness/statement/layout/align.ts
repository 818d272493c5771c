// Lines a sketch's mentions up with an outline's parts, in their order, at the least cost.

import type { Line, Part, Sighting, Size } from '../../inputs/guess/outline.js';
import { type Term, variablesIn } from '../text/formula.js';
import type { Mention, Shape, Sketch } from './sketch.js';

const COSTS = {
  /** A mention that stands for no part, and each further part that one mention stands for. */
  missing: { named: 6, vague: 1 },
  further: { named: 3, vague: 0.6 },
  unmentioned: 4,
  /** Only one of the two starts a line. */
  start: 2,
  /** The part lies in fewer lists and repeats than the mention, or in more. */
  shallower: 4,
  deeper: { named: 2, vague: 0.4 },
  kind: 4,
  count: 4,
  /** The outline has a length that the input does not state, and the sketch has none. */
  open: 3,
};

interface Leaf<Item, Count> {
  readonly item: Item;
  readonly startsLine: boolean;
  /** Those of the repeats around it, and then its own. */
  readonly counts: readonly Count[];
}
type Said = Leaf<Mention, Term | undefined>;
type Shown = Leaf<Part, Size>;

const byToken = <T>(kinds: ReadonlyMap<string, T>): T[] =>
  [...kinds].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);

const saidIn = (shapes: readonly Shape[], counts: Said['counts'] = []): Said[] =>
  shapes.flatMap((shape) =>
    shape.kind === 'repeat'
      ? saidIn(shape.body, [...counts, shape.count])
      : (shape.kind === 'row'
          ? [shape.mentions.length > 0 ? shape.mentions : [{ nouns: [] }]]
          : byToken(shape.kinds)
        ).flatMap((row: Mention[]) =>
          row.map((item, at) => ({
            item,
            startsLine: at === 0,
            counts: item.length ? [...counts, item.length] : counts,
          })),
        ),
  );

const shownIn = (lines: readonly Line[], counts: Shown['counts'] = []): Shown[] =>
  lines.flatMap((line) =>
    line.kind === 'repeat'
      ? shownIn(line.body, [...counts, line.size])
      : (line.kind === 'row' ? [line.parts] : byToken(line.kinds)).flatMap((row) =>
          row.map((item, at) => ({ item, startsLine: at === 0, counts: item.size ? [...counts, item.size] : counts })),
        ),
  );

type Runs = ReadonlyMap<number, readonly (readonly Sighting[])[]>;

function costOfPair(said: Said, shown: Shown, runs: Runs): number {
  const { name, kind, isIndexed } = said.item;
  const tokens = (runs.get(shown.item.id) ?? []).flat().map(({ token }) => token);
  const isNumeric = tokens.every((token) => /^-?[\d.]+$/.test(token));
  const mayBeWord = !shown.item.size && tokens.every((token) => token.length > 1);
  const depth = shown.counts.length - said.counts.length;
  const isWordy = kind === 'word' || kind === 'text' || kind === 'letter';
  return (
    (said.startsLine === shown.startsLine ? 0 : COSTS.start) +
    (depth < 0
      ? depth === -1 && said.item.length && mayBeWord
        ? 0
        : -depth * COSTS.shallower
      : depth * COSTS.deeper[name && !isIndexed ? 'named' : 'vague']) +
    ((kind === 'integer' && !isNumeric) ||
    (isWordy && isNumeric && !mayBeWord) ||
    (shown.item.isText && name && !isWordy)
      ? COSTS.kind
      : 0) +
    (shown.counts.includes('unstated') && !said.counts.includes(undefined) ? COSTS.open : 0)
  );
}

/** Whether the count that the statement gives is the outline's, once the parts have their names. */
function agrees(count: Term, size: Size, mentions: ReadonlyMap<number, Mention>): boolean {
  if (size === 'unstated') return false;
  const names = size.of.map((id) => mentions.get(id)?.name?.base.toLowerCase());
  const wanted = variablesIn(count).map(({ base }) => base.toLowerCase());
  const isPlain = size.rule.text('a', 'b') === 'a';
  return (
    wanted.length > 0 === names.length > 0 &&
    names.every((name) => name === undefined || wanted.includes(name)) &&
    (count.kind === 'variable') === isPlain
  );
}

export function aligned(
  sketch: Sketch,
  lines: readonly Line[],
  runs: Runs,
): { mentions: Map<number, Mention>; cost: number } {
  const [said, shown] = [saidIn(sketch.shapes), shownIn(lines)];
  type Way = { cost: number; pairs: readonly (readonly [Said, Shown])[] };
  const ways: Way[][] = [...said, 0].map(() => []);
  ways[0][0] = { cost: 0, pairs: [] };
  const offer = (a: number, b: number, way: Way): void => {
    if (way.cost < (ways[a][b]?.cost ?? Infinity)) ways[a][b] = way;
  };
  for (let a = 0; a <= said.length; a++)
    for (let b = 0; b <= shown.length; b++) {
      const { cost, pairs } = ways[a][b];
      if (b < shown.length) offer(a, b + 1, { cost: cost + COSTS.unmentioned, pairs });
      if (a === said.length) continue;
      const { name, length } = said[a].item;
      const sort = name && length?.kind !== 'number' ? 'named' : 'vague';
      const isLine = said[a].startsLine && said[a + 1]?.startsLine !== false;
      offer(a + 1, b, { cost: cost + COSTS.missing[name ? 'named' : 'vague'] + (isLine ? COSTS.start : 0), pairs });
      for (let end = b; end < shown.length; end++) {
        // A vague mention may also stand for several lines: "each test has two strings".
        const breaks = shown.slice(b + 1, end + 1).filter(({ startsLine }) => startsLine).length;
        if (breaks > 0 && name) break;
        const taken = shown.slice(b, end + 1).map((each) => [said[a], each] as const);
        const flat =
          end > b && length?.kind === 'number' ? { ...said[a], counts: said[a].counts.slice(0, -1) } : said[a];
        const added = costOfPair(flat, shown[b], runs) + (end - b) * COSTS.further[sort] + breaks * COSTS.start;
        offer(a + 1, end + 1, { cost: cost + added, pairs: [...pairs, ...taken] });
      }
    }
  const { cost, pairs } = ways[said.length][shown.length];
  const mentions = new Map(pairs.map(([{ item }, { item: part }]) => [part.id, item]));
  const unlike = pairs.flatMap(([{ counts }, { counts: sizes }]) =>
    counts.filter((count, at) => count && at < sizes.length && !sizes.some((size) => agrees(count, size, mentions))),
  );
  return { mentions, cost: cost + COSTS.count * new Set(unlike).size };
}

// From a sketch to an outline: the sketch's own if the samples agree, or else the samples' outline that is most like it.

import { OPERATIONS } from '../../format/notation/arithmetic.js';
import { type Ending, withoutLastLine } from '../../inputs/guess/ending.js';
import { cursorOn, type Line, OutlineReader, type Part, type Sighting, type Size } from '../../inputs/guess/outline.js';
import { outlinesOf } from '../../inputs/guess/outlines.js';
import { tokensOf, trimLines } from '../../model/case.js';
import type { Language } from '../languages/language.js';
import { keyOf, type Term, type Variable, variablesIn } from '../text/formula.js';
import { aligned } from './align.js';
import { inferredFrom } from './infer.js';
import { type Mention, mentionsOf, type Shape, type Sketch } from './sketch.js';

export interface Layout {
  readonly lines: readonly Line[];
  /** By the ids of the outline's parts. */
  readonly mentions: ReadonlyMap<number, Mention>;
  readonly runs: ReadonlyMap<number, readonly (readonly Sighting[])[]>;
  readonly lengths: ReadonlyMap<number, readonly number[]>;
  readonly sentinel?: readonly string[];
  /** The mentions that no part of the outline stands for. */
  readonly missing: readonly Mention[];
}

const MOST_LAYOUTS = 2;
/** Fewer than a guess takes, so that a statement is read at once. */
const SEARCH_STEPS = 4000;
/** What the samples' own preference for an outline weighs against its likeness to the sketch. */
const OUTLINE_WEIGHT = 0.3;

function fold<T>(
  term: Term,
  leaf: (term: Term) => T,
  join: (term: Term & { kind: 'operation' }, left: T, right: T) => T,
): T {
  return term.kind === 'operation' ? join(term, fold(term.left, leaf, join), fold(term.right, leaf, join)) : leaf(term);
}

/** Writes a sketch as an outline. That fails where a count names nothing before it. */
class OwnOutline {
  readonly mentions = new Map<number, Mention>();
  isWhole = true;
  private nextId = 0;

  private idOf(name: Variable): number {
    const keys = [keyOf(name), name.base, name.base.toLowerCase(), name.base.toUpperCase()];
    const lone = [...this.mentions].filter(([, { length }]) => !length);
    const matching = keys.flatMap((key) =>
      lone.filter(([, each]) => each.name && (each.isIndexed ? each.name.base : keyOf(each.name)) === key),
    );
    // "The number of cities" may get its name only when it is used.
    const [id, mention] = matching[0] ?? lone.find(([, each]) => !each.name) ?? [];
    if (mention) mention.name ??= name;
    this.isWhole &&= id !== undefined;
    return id ?? 0;
  }

  private sizeOf(term: Term | undefined): Size {
    if (!term) return 'unstated';
    const of = [...new Set(variablesIn(term).map((name) => this.idOf(name)))];
    this.isWhole &&= of.length <= 2;
    const leaf = <T>(each: Term, values: readonly T[]): T | string =>
      each.kind === 'variable' ? values[of.indexOf(this.idOf(each))] : each.kind === 'number' ? each.digits : 'NaN';
    const value = (...values: number[]): number =>
      fold(
        term,
        (each) => Number(leaf(each, values)),
        ({ operator }, a, b) => Number(OPERATIONS[operator](a, b)),
      );
    const text = (...names: string[]): string =>
      fold(
        term,
        (each) => leaf(each, names),
        ({ operator }, a, b) => (operator.length > 1 ? `${operator}(${a},${b})` : `(${a}${operator}${b})`),
      );
    return { of, rule: { cost: 0, value, text } };
  }

  private parts(mentions: readonly Mention[]): Part[] {
    return mentions.map((mention) => {
      const size = mention.length && !mention.isJoined ? this.sizeOf(mention.length) : undefined;
      this.mentions.set(this.nextId, mention);
      return { id: this.nextId++, size, isText: mention.kind === 'text' && mentions.length === 1 };
    });
  }

  lines(shapes: readonly Shape[]): Line[] {
    return shapes.map((shape) => {
      if (shape.kind === 'row') return { kind: 'row', parts: this.parts(shape.mentions) };
      if (shape.kind === 'choice') {
        const kinds = [...shape.kinds].map(([token, each]) => [token, this.parts(each)] as const);
        return { kind: 'choice', kinds: new Map(kinds) };
      }
      const size = this.sizeOf(shape.count);
      return { kind: 'repeat', id: this.nextId++, size, body: this.lines(shape.body) };
    });
  }
}

function seenBy(lines: readonly Line[], texts: readonly string[]): Pick<Layout, 'runs' | 'lengths'> | undefined {
  const reader = new OutlineReader(true);
  const fits = texts
    .map(cursorOn)
    .every((cursor) => lines.every((line) => reader.read(line, cursor)) && cursor.at === cursor.lines.length);
  return fits ? reader : undefined;
}

const lastLineOf = (text: string): string[] => tokensOf(trimLines(text).slice(withoutLastLine(text).length));

/** The sketch's own, and then those of the samples, which take longer to find. */
export function* layoutsOf(
  sketch: Sketch,
  language: Language,
  samples: readonly string[],
  ending?: Ending,
): Iterable<Layout[]> {
  const last = sketch.shapes.at(-1);
  const isOpen = (last?.kind === 'repeat' && !last.count) || !!ending?.isOpen || !!ending?.sentinel;
  // The samples show best how the last line is written.
  const isClosed = sketch.sentinel && samples.every((text) => lastLineOf(text)[0] === sketch.sentinel?.[0]);
  const sentinel = isClosed ? (samples.length > 0 ? lastLineOf(samples[0]) : sketch.sentinel) : ending?.sentinel;
  const texts = sentinel ? samples.map(withoutLastLine) : samples;
  const own = inferredFrom(sketch, language).flatMap((shapes): Layout[] => {
    const outline = new OwnOutline();
    const lines = outline.lines(shapes);
    const seen = outline.isWhole && outline.mentions.size > 0 && seenBy(lines, texts);
    return seen
      ? [{ lines, mentions: outline.mentions, runs: seen.runs, lengths: seen.lengths, sentinel, missing: [] }]
      : [];
  });
  yield own;
  if (texts.length === 0) return;
  const quick = outlinesOf(texts, isOpen, SEARCH_STEPS);
  yield (quick.length > 0 ? quick : outlinesOf(texts, isOpen))
    .map(({ lines: found, cost }) => {
      const { runs, lengths } = seenBy(found, texts) as Layout;
      const { mentions, cost: unlike } = aligned(sketch, found, runs);
      const missing = mentionsOf(sketch.shapes).filter((each) => ![...mentions.values()].includes(each));
      return { lines: found, mentions, runs, lengths, sentinel, missing, cost: unlike + OUTLINE_WEIGHT * cost };
    })
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MOST_LAYOUTS);
}

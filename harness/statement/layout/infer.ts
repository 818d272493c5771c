// Gives a shape to what a sketch leaves vague. A number that counts nothing else must count that.

import type { Language } from '../languages/language.js';
import { keyOf, type Term, variablesIn } from '../text/formula.js';
import { says } from '../text/marks.js';
import { countsOf, type Mention, mentionsOf, type Shape, type Sketch } from './sketch.js';

const wordsOf = ({ nouns }: Mention): string => nouns.join(' ');

class Inference {
  private readonly used: Set<string>;
  private readonly earlier: Mention[] = [];

  constructor(
    shapes: readonly Shape[],
    private readonly language: Language,
    /** Whether a grid's rows are words, where nothing says. */
    private readonly joinsCells: boolean,
  ) {
    this.used = new Set(countsOf(shapes).flatMap(variablesIn).map(keyOf));
  }

  private isCount(mention: Mention): boolean {
    const { name, isIndexed, length, isTestCount, nouns, kind = 'integer' } = mention;
    const isSaid =
      [this.language.count, this.language.size].some((pattern) => says(wordsOf(mention), pattern)) ||
      /^[nm]$/i.test(name?.base ?? '') ||
      (nouns.length === 0 && /^[RCHW]$/.test(name?.base ?? ''));
    return isSaid && kind === 'integer' && !isIndexed && !length && !isTestCount;
  }

  private take(count: Mention): Term {
    count.name ??= { kind: 'variable', base: [...'nmk'].find((name) => !this.used.has(name)) ?? 'q', indices: [] };
    this.used.add(keyOf(count.name));
    return count.name;
  }

  /** The count that is spoken of in the same words, or else the first that is free. */
  private countFor(mention: Mention, mayReuse: boolean): Term | undefined {
    const counts = this.earlier.filter((each) => this.isCount(each));
    const free = counts.filter(({ name }) => !name || !this.used.has(keyOf(name)));
    const isAlike = ({ nouns }: Mention): boolean =>
      nouns.some((noun) => !says(noun, this.language.count) && mention.nouns.includes(noun));
    const lone = this.earlier.filter(({ name, isTestCount, length }) => name && !isTestCount && !length);
    const count =
      free.find(isAlike) ?? free[0] ?? (mayReuse ? (counts.find(isAlike) ?? counts[0] ?? lone[0]) : undefined);
    return count && this.take(count);
  }

  private isSpaced({ place }: Mention): boolean {
    return says(place?.sentence.text ?? '', this.language.spaced);
  }

  private row(shape: Shape & { kind: 'row' }): Shape {
    const [only, ...others] = shape.mentions;
    const isOpen = only && others.length === 0 && !only.length && !only.isTestCount;
    const isWord = only?.kind === 'word' || only?.kind === 'text';
    const isMany = shape.isOnePerLine
      ? !only?.isTestCount
      : isOpen &&
        (only.isIndexed ||
          (this.isSpaced(only) && !isWord) ||
          (only.kind === 'letter' && says(only.place?.sentence.text ?? '', this.language.unspaced)));
    const mayBeMany = isOpen && !only.name && !isWord && !says(only.nouns.at(-1) ?? '', this.language.count);
    const count = isMany || mayBeMany ? this.countFor(only, !!isMany) : undefined;
    if (!count) return shape;
    only.isInferred = !isMany;
    if (shape.isOnePerLine) {
      this.rowOfRepeat(shape, count);
      return { kind: 'repeat', count, body: [shape] };
    }
    only.length = count;
    return shape;
  }

  private rowOfRepeat(shape: Shape & { kind: 'row' }, rows: Term | undefined): void {
    if (shape.mentions.length === 0) shape.mentions = [{ nouns: [], isInferred: true }];
    const [first, second] = shape.mentions;
    if (second && shape.mentions.length === 2 && first.name && this.isCount(first) && !second.name && !second.length)
      Object.assign(second, { length: first.name, isInferred: true });
    if (second || first.length || first.kind === 'word' || first.kind === 'text') return;
    const isCell = first.name?.indices.length === 2;
    const hasWidth =
      this.isSpaced(first) &&
      this.earlier.some(
        (each) => each.name && !this.used.has(keyOf(each.name)) && says(wordsOf(each), this.language.size),
      );
    if (isCell || hasWidth || (!first.name && says(wordsOf(first), this.language.grid))) {
      const isJoined =
        says(first.place?.sentence.text ?? '', this.language.unspaced) ||
        (!this.isSpaced(first) && (first.kind ? first.kind === 'letter' : this.joinsCells));
      const length = this.countFor(first, false) ?? rows;
      Object.assign(first, { length, isJoined, kind: isJoined ? 'word' : first.kind, isInferred: !isCell });
    } else if (!first.name && says(wordsOf(first), this.language.edges))
      shape.mentions = [first, first].map((end) => ({ ...end, isInferred: true }));
  }

  block(shapes: readonly Shape[]): Shape[] {
    return shapes.map((shape) => {
      if (shape.kind === 'choice') return shape;
      if (shape.kind === 'row') {
        const inferred = this.row(shape);
        this.earlier.push(...shape.mentions);
        return inferred;
      }
      const [first, ...others] = shape.body;
      if (first?.kind !== 'row' || others.length > 0) return { ...shape, body: this.block(shape.body) };
      this.rowOfRepeat(first, shape.count);
      return shape;
    });
  }
}

const copyOf = (shapes: readonly Shape[]): Shape[] =>
  shapes.map((shape) =>
    shape.kind === 'row'
      ? { ...shape, mentions: shape.mentions.map((mention) => ({ ...mention })) }
      : shape.kind === 'repeat'
        ? { ...shape, body: copyOf(shape.body) }
        : shape,
  );

/** A grid's rows may be lists or words, and then both are given. */
export function inferredFrom({ shapes, hasLetters }: Sketch, language: Language): Shape[][] {
  const [spaced, joined] = [false, true].map((joinsCells) =>
    new Inference(shapes, language, joinsCells).block(copyOf(shapes)),
  );
  const wordsIn = (each: readonly Shape[]): number => mentionsOf(each).filter(({ isJoined }) => isJoined).length;
  return wordsIn(spaced) === wordsIn(joined) ? [spaced] : hasLetters ? [joined, spaced] : [spaced, joined];
}

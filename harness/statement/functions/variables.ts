// Gives each field a name that the reader of formulas takes, and writes a passage with those names.

import { isNodes } from '../../model/signature.js';
import { REFERENCE } from '../languages/functions.js';
import type { Argument } from './arguments.js';
import type { Passage } from './passages.js';
import { lengthKeyOf, type Sized, type Sizes, widthKeyOf } from './sizes.js';

/** No word starts so. */
const PREFIX = 'Zq';
const COMPARED = /[≤<≥>≠=]/;

export const placeKeyOf = (name: string, at: number): string => `${name}[i][${at}]`;

/** `a_i` is `ai` in a paste, and may be plain `a` further on. */
const spellingsOf = (place: string): string => place.replace(/[{}]/g, '').replace(/(?<=.)_?([ij])$/, '_?\\{?$1\\}?');

export class Variables {
  private readonly names = new Map<string, string>();

  constructor(
    private readonly given: readonly Argument[],
    private readonly sizes: Sizes,
  ) {}

  get all(): string[] {
    return [...this.names.values()];
  }

  /** `key` is the name of a parameter or of a size, or the key of a record's place or of a width. */
  of(key: string): string {
    const letters = [...String(this.names.size)].map((digit) => 'abcdefghlm'[Number(digit)]).join('');
    if (!this.names.has(key)) this.names.set(key, PREFIX + letters);
    return this.names.get(key) as string;
  }

  private sized({ quantity, offset }: Sized): string {
    const name = this.of(quantity.name);
    return offset === 0 ? name : `(${name}${offset > 0 ? '+' : ''}${offset})`;
  }

  private lengthOf({ name, form, places, type }: Argument, indices: readonly string[]): string | undefined {
    const known = this.sizes.all.get(indices.length === 0 ? lengthKeyOf(name) : widthKeyOf(name));
    if (indices.length > 1)
      return form === 'records'
        ? this.placesOf(name, places, indices)
            .map((each) => `|${each}|`)
            .join(', ')
        : undefined;
    if (known) return this.sized(known);
    if (form === 'value') return type.base === 'string' ? `|${this.of(name)}|` : undefined;
    if (form === 'records') return type.depth > 1 ? String(places.length) : undefined;
    return form === 'rows' ? this.of(widthKeyOf(name)) : undefined;
  }

  private placesOf(name: string, places: readonly string[], [, place]: readonly string[]): string[] {
    const all = places.map((_, at) => this.of(placeKeyOf(name, at)));
    return /^\d$/.test(place) ? all.slice(Number(place), Number(place) + 1) : all;
  }

  private itemOf(
    { name, form, places }: Argument,
    indices: readonly string[],
    isCompared: boolean,
  ): string | undefined {
    if (form === 'records') {
      if (/^\d/.test(indices[0] ?? '') || /[-+]/.test(indices.join())) return undefined;
      const own = this.placesOf(name, places, indices).map((each) => (indices[0] === 'j' ? `${each}[j]` : each));
      return indices.length > 1 || isCompared ? own.join(', ') : `(${own.join(', ')})`;
    }
    // A word that is no field, as in grid[row][col], runs over all places.
    const running = indices.map((index, at) =>
      /^[ij]$/.test(index)
        ? index
        : /^[a-z]+$/.test(index) && !this.sizes.all.has(index)
          ? 'ij'[at]
          : this.inText(index),
    );
    return this.of(name) + running.map((index) => `[${index?.replace(/[ ()]/g, '')}]`).join('');
  }

  private referenceOf(written: string, isCompared: boolean): string {
    const [, name] = /‹(.*?)›/.exec(written) ?? [];
    const indices = [...written.matchAll(/\[(.*?)\]/g)].map(([, index]) => index);
    const meant = this.given.filter((each) => (name === '*' ? isNodes(each.type) : each.name === name));
    const texts = meant.map((each) =>
      written.endsWith('.length') ? this.lengthOf(each, indices) : this.itemOf(each, indices, isCompared),
    );
    return texts.every(Boolean) ? texts.join(', ') : written;
  }

  /** The statement's own names for sizes and for the places of records, the longest first. */
  private aliases(): [pattern: string, name: string][] {
    const ofSizes = [...this.sizes.all].filter(([key]) => /^\w+$/.test(key));
    const ofPlaces = this.given.flatMap(({ name, places }) =>
      places.flatMap((place, at): [string, string][] =>
        place ? [[spellingsOf(place), this.of(placeKeyOf(name, at))]] : [],
      ),
    );
    return [...ofPlaces, ...ofSizes.map(([key, sized]): [string, string] => [key, this.sized(sized)])].sort(
      ([a], [b]) => b.length - a.length,
    );
  }

  private inText(text: string): string {
    const aliases = this.aliases();
    const words = aliases.map(([pattern]) => `|(?<![\\w가-힣'])(${pattern})(\\.length)?(?!\\w)`).join('');
    return text.replace(
      new RegExp(`"[^"]{1,40}"|(${REFERENCE}(?:\\.length)?)${words}`, 'g'),
      (whole, reference, ...groups) => {
        if (reference) return this.referenceOf(reference, COMPARED.test(text));
        const at = aliases.findIndex((_, own) => groups[2 * own]);
        return at < 0 ? whole : groups[2 * at + 1] ? `|${aliases[at][1]}|` : aliases[at][1];
      },
    );
  }

  written(passage: Passage): Passage {
    return { ...passage, text: this.inText(passage.text).replace(/\bsum\(([\w[\]]+)\)/g, '∑$1') };
  }
}

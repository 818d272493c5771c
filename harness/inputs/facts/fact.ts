import type { SeenField } from './seen.js';

/** Something that every sample does, which may be a rule of the problem or an accident. */
export interface Fact {
  /** It, in the notation. */
  readonly rule: string;
  /** What an input that breaks it takes for granted: "n may be 1". `fields` are those of that input. */
  readonly claim: string | ((fields: readonly SeenField[]) => string);
  /** The field that it is about, if it is about one. */
  readonly field?: string;
  /** How likely it is to be a rule. */
  readonly chance: number;
  /** Of the broken facts on one topic, the likeliest says all. */
  readonly topic?: string;
  /** The rule of another fact that holds wherever this one does. */
  readonly implies?: string;
  /** The same as one of a field's bounds. */
  readonly bound?: Bound;
  /** It is about how large values get, or which letters occur. Whoever states a format has settled those. */
  readonly isRange?: boolean;
}

export interface Bound {
  readonly name: string;
  readonly side: 'min' | 'max';
  readonly text: string;
}

export const CHANCES = {
  /** A fact this likely becomes part of a guessed format, and is never broken. */
  firm: 0.36,
  /** Under this, it is broken freely. */
  doubtful: 0.07,
  /** Under this, it is not worth a word. */
  least: 0.012,
};

/** `prior` is how often problems have such a rule, and `luck` how often samples would show it without one. */
export const chanceOf = (prior: number, luck: number): number => prior / (prior + (1 - prior) * luck);

/** The luck of something that happens by accident with the chance `each`, in so many tries. People write alike, so later tries count less. */
export const luckOf = (each: number, tries: number): number => each ** (Math.max(0, tries) ** 0.8);

export const quoted = (letters: string): string => `"${letters.replace(/["\\“”-]/g, '\\$&')}"`;

/** A value of this field, as the notation writes it. */
export const valueText = ({ item }: SeenField, token: string): string =>
  item.domain.kind === 'letters' || !/^-?\d+$/.test(token) ? quoted(token) : token;

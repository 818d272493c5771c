import { expect, it } from 'vitest';
import { smallCover } from './cover.js';

const coverOf = (...choices) => smallCover(choices, (choice) => [...choice]);

it('takes nothing where nothing is covered', () => {
  expect(coverOf()).toEqual([]);
  expect(coverOf('', '')).toEqual([]);
});

it('takes the widest, and the earlier of two alike', () => expect(coverOf('a', 'ab', 'ba', 'c')).toEqual(['ab', 'c']));

it('drops a choice that later ones make needless', () => expect(coverOf('bcde', 'abc', 'def')).toEqual(['abc', 'def']));

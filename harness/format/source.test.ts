import { expect, it } from 'vitest';
import { replay } from './replayer.js';
import { codesOf, optionCodes } from './source.js';

const names = (count: number): string[] => Array.from({ length: count }, (_, at) => `name${at}`);

it('gives a word one code, whatever list it is in', () => {
  expect(optionCodes(['pop'])[0]).toBe(optionCodes(['push', 'pop'])[1]);
  expect(optionCodes(['name19'])[0]).toBe(optionCodes(names(20))[19]);
});

it('gives different words different codes', () => {
  expect(new Set(optionCodes(names(200_000))).size).toBe(200_000);
});

it('shares the codes of a long list until the format changes it', () => {
  const list = names(20);
  const codes = optionCodes(list);
  expect(optionCodes(list)).toBe(codes);
  list[3] = 'other';
  expect(optionCodes(list)).toEqual(codes.with(3, optionCodes(['other'])[0]));
});

it('replays a word where it is offered, and the first option where it is not', () => {
  const edit = [{ field: 'w', value: optionCodes(['c'])[0] }];
  expect(replay((io) => io.oneOf('w', ['a', 'b', 'c']), edit)?.text).toBe('c\n');
  expect(replay((io) => io.oneOf('w', ['x', 'y', 'z']), edit)?.text).toBe('x\n');
  expect(replay((io) => io.oneOf('w', ['z', 'y', 'x']), edit)?.text).toBe('z\n');
});

it('does not keep every alphabet that it has seen', () => {
  const first = codesOf('ab');
  for (const alphabet of names(1000)) codesOf(alphabet);
  expect(codesOf('ab')).toEqual([97, 98]);
  expect(codesOf('ab')).not.toBe(first);
});

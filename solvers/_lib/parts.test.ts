import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MinHeap } from './min-heap.js';
import { reflect } from './reflect.js';

it('reflects as bouncing cell by cell does, for every small case', () => {
  for (let length = 2; length <= 7; length++) {
    for (let start = 1; start <= length; start++) {
      for (const first of [1, -1]) {
        for (let distance = 0, cell = start, heading = first; distance < 30; distance++) {
          expect(reflect(start, first > 0, distance, length)).toBe(cell);
          if (cell + heading < 1 || cell + heading > length) heading = -heading;
          cell += heading;
        }
      }
    }
  }
});

it('has no least item when it is empty', () => {
  expect(() => new MinHeap([], (a, b) => a - b).least()).toThrow('empty');
});

it('gives the item that a sorted list would', () => {
  const sameAsSorting = (start, replacements) => {
    const heap = new MinHeap(start, (a, b) => a - b);
    const list = [...start];
    for (const item of replacements) {
      expect(heap.least()).toBe(list.sort((a, b) => a - b)[0]);
      heap.replaceLeast(item);
      list[0] = item;
    }
  };
  fc.assert(
    fc.property(fc.array(fc.nat(9), { minLength: 1, maxLength: 40, size: 'max' }), fc.array(fc.nat(9)), sameAsSorting),
    { seed: 1 },
  );
});

// Rules on the letters of a word or of a line of text.

import { compileCondition } from '../conditions.js';
import { combined, constant } from '../syntax.js';
import type { Call, Rule } from './call.js';

const CLOSERS: Record<string, string | undefined> = { '(': ')', '[': ']', '{': '}', '<': '>' };

export const balanced: Rule = {
  example: 's[2..100]:"()[]" balanced(s)',
  operands: [1, 1],
  postfix: 'alone',
  isOnWords: true,
  compile(call) {
    const letters = call.letters();
    const { list, options = [] } = letters;
    const openers = options.filter((letter) => options.includes(CLOSERS[letter as string] ?? ''));
    const closers = openers.map((letter) => CLOSERS[letter as string]);
    if (openers.length === 0) call.fail(`the letters of ${letters.name} hold no pair of brackets`);
    const text = `${call.text} must hold`;
    const { size, scope } = call.subject();
    if (size && options.length === 2 * openers.length) {
      size.restrictions.push({ holds: () => (size.value as number) % 2 === 0, text });
      const stated = list.statedLength;
      if (stated && stated.kind === 'name') {
        const [left, right] = [combined(stated, '%', 2), constant(0, stated.at)];
        compileCondition({ kind: 'condition', isSum: false, left, comparator: '==', right, text: call.text }, scope);
      }
    }
    let awaited: (string | undefined)[] = [];
    list.resets.push(() => {
      awaited = [];
    });
    letters.restrictions.push({
      text,
      holds() {
        const letter = letters.value as string;
        if (closers.includes(letter)) return awaited.at(-1) === letter;
        return awaited.length + Number(openers.includes(letter)) <= list.left;
      },
    });
    letters.listeners.push(() => {
      const letter = letters.value as string;
      if (openers.includes(letter)) awaited.push(CLOSERS[letter]);
      else if (closers.includes(letter)) awaited.pop();
      // A word is only ever taken back whole, and its next try starts with no bracket open.
      return () => {};
    });
  },
};

function limitSpaces(call: Call, allowsRuns: boolean): void {
  const letters = call.letters();
  const { list } = letters;
  if (!letters.options?.includes(' ')) call.fail(`the letters of ${letters.name} hold no space`);
  letters.keepItems();
  letters.restrictions.push({
    text: `${call.text} must hold`,
    holds: () =>
      letters.value !== ' ' || (list.place > 1 && list.left > 0 && (allowsRuns || letters.items.at(-1) !== ' ')),
  });
}

export const trimmed: Rule = {
  example: 's[1..100]:"a-z " trimmed(s)',
  operands: [1, 1],
  postfix: 'alone',
  isOnWords: true,
  compile: (call) => limitSpaces(call, true),
};

export const words: Rule = {
  ...trimmed,
  example: 's[1..100]:"a-z " words(s)',
  compile: (call) => limitSpaces(call, false),
};

import { expect, it } from 'vitest';
import { groupAlike } from './alike.js';

const MARKS = { '.': 'pass', '!': 'fault', '?': undefined };
/** A letter is a wrong output. A space parts the marks of two builds. */
const grouped = (...programs) =>
  groupAlike(programs, (program) =>
    program.split(' ').map((marks) => [...marks].map((mark) => (mark in MARKS ? MARKS[mark] : mark))),
  ).length;

it.each([
  ['the same wrong outputs', ['ab..c...', 'ab..c...'], 1],
  ['a crash where the other is wrong', ['ab..c...', '!!..!...'], 1],
  ['marks that agree as far as both got', ['ab..c..d', 'ab..????'], 1],
  ['a bad index that only the sanitizers always show', ['a....... !!..!...', '!!..!...'], 1],
  ['other outputs on the same cases', ['ab..c...', 'xy..z...'], 2],
  ['failures within the other’s', ['ab..c...', 'ab..cdef'], 2],
  ['a crash and a wrong answer everywhere', ['abcdefgh', '!!!!!!!!'], 2],
  ['no failure that both met', ['....????', '????....'], 2],
])('takes %s for so many mistakes', (_, programs, count) => expect(grouped(...programs)).toBe(count));

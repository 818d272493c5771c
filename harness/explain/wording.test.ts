import { expect, it } from 'vitest';
import { notesOn } from './narrate.js';
import { isStderrShown } from './stderr.js';
import { caveatOf } from './wording.js';

it.each([
  ["runtime error: index 7 out of bounds for type 'int [5]' at line 10", 'an index out of bounds at line 10'],
  [
    "runtime error: signed integer overflow: 2 * 2000000000 cannot be represented in type 'int'",
    'signed integer overflow',
  ],
  ["runtime error: shift exponent 40 is too large for 32-bit type 'int' at line 2", 'a shift out of range at line 2'],
  ["runtime error: 1e+30 is outside the range of representable values of type 'int'", 'a conversion out of range'],
  ["runtime error: load of value 7, which is not a valid value for type 'bool'", 'a read of an invalid value'],
  ['AddressSanitizer: heap-buffer-overflow at line 3', 'an access out of bounds at line 3'],
  ['AddressSanitizer: SEGV at line 3', 'an invalid memory access at line 3'],
  ['runtime error: something new 12 at line 4', 'undefined behaviour at line 4'],
])('puts %j into a headline', (detail, words) => {
  const warnings = [{ code: 'sanitizer', unanswered: true, detail, message: '' }];
  expect(caveatOf({ verdict: 'OK', evidence: 'full', warnings })).toBe(
    `, but a case with no answer to compare gives ${words}`,
  );
});

const silent = (stderr, line = undefined) => ({ verdict: 'WA', expected: '1\n', actual: '', stderr, line });

it.each([
  [
    'Exception in thread Thread-1 (f):\nTraceback (most recent call last):\n  File "main.py", line 4\n    a[1]\nIndexError: no\n',
    'IndexError',
  ],
  [
    'Exception in thread Thread-1:\nTraceback (most recent call last):\n  File "main.py", line 4\n_queue.Empty\n',
    'Empty',
  ],
  ['Exception in thread "solve" java.lang.StackOverflowError\n\tat Main.f(Main.java:4)\n', 'StackOverflowError'],
  ["\nthread '<unnamed>' (12) panicked at main.rs:4:9:\nindex out of bounds\n", 'a panic'],
])('names what ended a thread in %j, and does not ask about flushing', (stderr, name) => {
  expect(notesOn(silent(stderr, 4))).toEqual([expect.stringContaining(`A thread ended with ${name} at line 4.`)]);
  expect(isStderrShown(silent(stderr))).toBe(true);
});

it('shows a complaint about a missing file with a wrong answer, and no debug prints', () => {
  expect(isStderrShown(silent('cat: table.txt: No such file or directory'))).toBe(true);
  expect(isStderrShown(silent('i = 3'))).toBe(false);
  expect(notesOn(silent('i = 3'))).toEqual(['The program printed nothing. Is its output flushed?']);
});

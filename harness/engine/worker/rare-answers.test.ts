import { expect, it } from 'vitest';
import { streamOf } from '../../format/random.js';
import { RareAnswers } from './rare-answers.js';

it('notices one answer that drowns the others, and varies the cases that have another', async () => {
  const rare = new RareAnswers();
  const answered = (text, expected) => ({ text, expected, judgedBy: 'oracle' });
  rare.count([answered('rare', 'YES\nNO\n'), ...Array(98).fill(answered('common', 'NO\nNO\n'))]);
  expect(rare.common).toBeUndefined();
  rare.count([answered('common', 'NO\n')]);
  expect(rare.common).toEqual({ text: 'NO', share: 0.99 });
  const read = [];
  const tape = { entries: [{ field: 'x', kind: 'int', value: 1, min: 0, max: 9 }], lists: [] };
  const editor = { read: async (text) => read.push(text) && tape, write: async (edits) => edits };
  expect(await rare.vary(editor, streamOf('1'), 8)).toHaveLength(8);
  expect(read).toEqual(['rare', 'rare']);
});

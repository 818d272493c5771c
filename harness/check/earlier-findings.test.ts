import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { remove } from '../base/files.js';
import { earlierFindings } from './earlier-findings.js';

it('takes the inputs that failed the same file under other judges, if the format is the same', () => {
  const checksFolder = fs.mkdtempSync(path.join(tmpdir(), 'checks-'));
  onTestFinished(() => remove(checksFolder));
  fs.mkdirSync(path.join(checksFolder, 'stress-itself', 'a.cpp'), { recursive: true });
  fs.writeFileSync(path.join(checksFolder, '.gitignore'), '*');
  const origin = { kind: 'classic', format: 'N:1..9', oracle: '/brute.py' };
  const finding = (input, file, more) => ({ input, record: { checked: { file, origin: { ...origin, ...more } } } });
  const findings = [
    finding('no oracle', '/a.cpp', { oracle: undefined }),
    finding('this problem', '/a.cpp', {}),
    finding('another file', '/other/a.cpp', { oracle: undefined }),
    finding('another format', '/a.cpp', { format: 'N:1..99' }),
    finding('a generator', '/a.cpp', { generator: '/gen.py' }),
  ];
  const reports = { checksFolder, read: () => ({ findings }) };
  const earlier = earlierFindings(reports, { file: '/a.cpp', name: 'a.cpp' }, origin);
  expect(earlier.map(({ input }) => input)).toEqual(['no oracle']);
});

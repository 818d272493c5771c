import { expect, it } from 'vitest';
import { toolCall } from './tool-call.js';

const HOME = 'C:\\Users\\홍길동\\AppData';

it('keeps a Korean user name out of a compiler’s arguments and its temporary folder', () => {
  const words = [
    `${HOME}\\g++.exe`,
    `-I${HOME}\\Roaming\\lib`,
    `${HOME}\\Local\\parts\\a.o`,
    '-ID:\\문서',
    'C:\\a b.h',
  ];
  const { command, environment } = toolCall(words, `${HOME}\\Local\\builds`);
  expect(command).toEqual([words[0], '-I..\\..\\Roaming\\lib', '..\\parts\\a.o', '-ID:\\문서', 'C:\\a b.h']);
  expect(environment?.TMP).toMatch(/^[ -~]+\\Temp$/);
});

it('leaves a call in an ASCII folder as it is', () => {
  expect(toolCall(['g++', 'C:\\parts\\a.o'], 'C:\\builds')).toMatchObject({
    command: ['g++', 'C:\\parts\\a.o'],
    environment: { TMP: 'C:\\builds' },
  });
});

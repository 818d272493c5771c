import type { Language } from '../language.js';
import { nativeLanguage } from '../native.js';

export const c: Language = {
  id: 'c',
  title: 'C',
  extensions: ['.c'],
  install: 'apt install gcc (macOS: xcode-select --install)',
  ...nativeLanguage({
    file: 'main.c',
    standards: ['gnu11', 'gnu2x', 'gnu89'],
    variable: 'CC',
    pathVariable: 'C_INCLUDE_PATH',
    compilers: ['gcc', 'clang'],
  }),
};

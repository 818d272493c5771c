import type { Language } from '../language.js';
import { nativeLanguage } from '../native.js';

export const c: Language = {
  title: 'C',
  extensions: ['.c'],
  ...nativeLanguage({
    id: 'c',
    file: 'main.c',
    standards: ['gnu11', 'gnu2x', 'gnu89'],
    variable: 'CC',
    pathVariable: 'C_INCLUDE_PATH',
    compilers: ['gcc', 'clang'],
  }),
};

import type { Language } from '../language.js';
import { nativeLanguage } from '../native.js';

export const cpp: Language = {
  title: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  ...nativeLanguage({
    id: 'cpp',
    file: 'main.cpp',
    standards: ['gnu++17', 'gnu++20', 'gnu++14', 'gnu++2b', 'gnu++11'],
    variable: 'CXX',
    pathVariable: 'CPLUS_INCLUDE_PATH',
    compilers: ['g++', 'clang++'],
  }),
};

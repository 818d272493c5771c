import type { Language } from '../language.js';
import { nativeLanguage } from '../native.js';

export const cpp: Language = {
  id: 'cpp',
  title: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  install: 'apt install g++ (macOS: xcode-select --install)',
  ...nativeLanguage({
    file: 'main.cpp',
    standards: ['gnu++17', 'gnu++20', 'gnu++14', 'gnu++2b', 'gnu++11'],
    variable: 'CXX',
    pathVariable: 'CPLUS_INCLUDE_PATH',
    compilers: ['g++', 'clang++'],
  }),
};

import { system } from '../../exec/system/index.js';
import { withCounting } from '../counting/python.js';
import type { Language } from '../language.js';
import { pythonLanguage } from '../python.js';

export const pypy: Language = {
  id: 'pypy',
  title: 'PyPy',
  // A .py file is CPython unless it is declared otherwise.
  extensions: [],
  install: system.shell.install.pypy,
  ...withCounting(pythonLanguage('pypy3', 128)),
};

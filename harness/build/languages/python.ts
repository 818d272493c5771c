import { system } from '../../exec/system/index.js';
import { withCounting } from '../counting/python.js';
import type { Language } from '../language.js';
import { pythonLanguage } from '../python.js';

export const python: Language = {
  id: 'python',
  title: 'Python',
  extensions: ['.py'],
  install: system.shell.install.python,
  faster: 'pypy',
  ...withCounting(pythonLanguage('python3', 32)),
};

// The lines of a batch file.

import type { Step } from '../shell.js';
import { quoted } from './command-line.js';

/** cmd expands `%name%` even between quotation marks. */
const literal = (text: string): string => text.replaceAll('%', '%%');

/** A quotation mark is doubled, since cmd would take `\"` for the end of the quoted part. */
export const batchWord = (word: string): string => literal(quoted(word).replace(/\\"(?!$)/g, '""'));

function stepLine({ words: [program, ...rest], environment = {} }: Step): string {
  const settings = Object.entries(environment).map(([name, value]) => `set "${name}=${literal(value)}"`);
  return [...settings, [program.replaceAll('/', '\\'), ...rest].map(batchWord).join(' ')].join(' && ');
}

export const batchLine = (steps: readonly Step[]): string => steps.map(stepLine).join(' && ');

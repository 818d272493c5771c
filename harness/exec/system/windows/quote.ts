// Words as they are typed. Most get a form that cmd and both PowerShells take alike.

import { quote as posixQuote } from '../posix/quote.js';
import { quoted } from './command-line.js';

/** `old PowerShell` is version 5.1, which comes with Windows. */
export type ShellName = 'cmd' | 'PowerShell' | 'old PowerShell' | 'bash';

/** PowerShell takes a bare comma for a list, and splits `-a.b` and `-a:b`. */
const BARE = /^(?!-[^-].*[.:])[\p{L}\p{N}_+=:./\\-]+$/u;
/** cmd expands `%name%` and `%name:a=b%` even inside quotes. PowerShell, if it was taken for cmd, would run `$(name)`. */
const EXPANDED = /(\\*)(%(?=[\w()]+(?::[^%]*)?%)|\$(?=\())/g;

/** cmd leaves no trace of itself, since npm starts banrye through it too. Each PowerShell adds the user's folder of modules. */
export function shellIn({ MSYSTEM, PSModulePath = '' }: NodeJS.ProcessEnv): ShellName {
  if (MSYSTEM) return 'bash';
  const own = PSModulePath.split(';').filter((folder) => !/\\(Program Files|system32)/i.test(folder));
  const found = /\\(Windows)?PowerShell\\Modules\\?(;|$)/i.exec(own.join(';'));
  if (!found) return 'cmd';
  return found[1] ? 'old PowerShell' : 'PowerShell';
}

/** cmd would take `\"` for the end of the quoted part. */
export const cmdQuote = (word: string): string =>
  BARE.test(word)
    ? word
    : `"${word
        .replace(/(\\*)("|$)/g, (_, slashes, mark) => slashes + slashes + mark + mark)
        .replace(EXPANDED, '$1$1"^$2"')}"`;

export function quoteFor(shell: ShellName, word: string): string {
  if (shell === 'bash') return posixQuote(word);
  if (shell === 'cmd' || BARE.test(word)) return cmdQuote(word);
  // The old PowerShell hands a word's quotation marks and backslashes to the program as they are.
  const passed = shell === 'old PowerShell' && /["\s]/.test(word) ? quoted(word).slice(1, -1) : word;
  // A cmd that was started from PowerShell is taken for it, and would run an & between single quotes.
  return `"${passed.replace(/[$`“”„]/g, '`$&').replaceAll('"', '""')}"`;
}

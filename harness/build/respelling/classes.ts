// glibc's `isupper` gives 256 for true, where that of Windows gives 1. So `isupper(c) == 1` must fail here too.

import type { Tokens } from '../copies/native/tokens.js';
import { libraryName } from './names.js';

/** GCC works out `isdigit` itself on every system. */
const TRUE_ON_JUDGE = { isupper: 256, islower: 512, isalpha: 1024, isspace: 8192, ispunct: 4, isalnum: 8 };

/** Only a call whose number is compared or added is respelled. */
export function giveJudgesClasses(tokens: Tokens): void {
  // A lambda of the program's may have the name.
  const isLibrarys = (name: string): boolean =>
    libraryName(tokens, name) && tokens.find(name).every((at) => tokens.text(at + 1) === '(');
  for (const [name, value] of Object.entries(TRUE_ON_JUDGE))
    for (const at of isLibrarys(name) ? tokens.find(name) : []) {
      const from = tokens.text(at - 1) === '::' ? at - 2 : at;
      if (tokens.argumentsOf(at).length !== 1 || (from < at && tokens.text(from) !== 'std')) continue;
      const to = tokens.partner(at + 1) + 1;
      const isNumber = [from - 1, to].some((side) => /^([=!+]=|\+)$/.test(tokens.text(side)));
      if (isNumber) tokens.wrap({ from, to }, '(', ` ? ${value} : 0)`);
    }
}

// Gives a source the names of a judge's C library, and takes away those that only this system's has.

import type { CLibrary } from '../../exec/system/native.js';
import { isName, type Tokens } from '../copies/native/tokens.js';

/** No library has a name that ends so. It is taken out of a compiler's message again. */
export const HIDDEN = '_banrye';
const JUDGES_MACROS = /^(__(linux|unix)(__)?|__gnu_linux__|linux|unix)$/;

/** Whether the source has this name, and not as one of its own. */
export function libraryName(tokens: Tokens, name: string): boolean {
  const isDeclared = (at: number): boolean =>
    /^(using|struct|class|unsigned|long|int|short|u?int\d+_t)$/.test(tokens.text(at - 1)) &&
    tokens.all[at - 1].part === tokens.all[at].part &&
    !tokens.isMacroName(at - 1);
  return tokens.has(name) && !tokens.defines(name) && !tokens.find(name).some(isDeclared);
}

/** A name is hidden wherever it stands, so a program's own `itoa` still works, and clashes with no header. */
export function hideOwnNames(tokens: Tokens, { ownNames, ownHeaders }: CLibrary): void {
  for (const [at, token] of tokens.all.entries()) {
    const header = token.text === '<' ? tokens.texts({ from: at + 1, to: at + 4 }).join('') : '';
    if (token.directive !== 'include' && ownNames.test(token.text)) token.spelled += HIDDEN;
    if (token.directive === 'include' && ownHeaders.test(header)) tokens.all[at + 1].spelled += HIDDEN;
    // glibc reads this as a flag and a width.
    if (token.text.startsWith('"')) token.spelled = token.spelled.replace(/%I64(?=[dux])/g, '%64');
  }
}

/** Hides names that a header here has taken. */
export function hideClashingNames(tokens: Tokens, names: ReadonlySet<string>): void {
  // In `cin.eof()`, the name is the library's.
  const isLibrarys = (at: number): boolean =>
    (tokens.isMember(at) || tokens.text(at - 1) === '::') &&
    tokens.text(at + 1) === '(' &&
    !tokens.defines(tokens.text(at));
  for (const [at, token] of tokens.all.entries())
    if (names.has(token.text) && token.directive !== 'include' && !isLibrarys(at)) token.spelled = token.text + HIDDEN;
}

/** Makes the conditions take the branches that they take on a judge. Returns whether there was one. */
export function chooseJudgesBranches(tokens: Tokens, { ownMacros }: CLibrary): boolean {
  const asked = tokens.all.filter(
    ({ directive = '', text }) => /^(el)?if/.test(directive) && (ownMacros.test(text) || JUDGES_MACROS.test(text)),
  );
  for (const token of asked) token.spelled = ownMacros.test(token.text) ? token.text + HIDDEN : '__GNUC__';
  return asked.length > 0;
}

/** The calls of the library's `random()` in a program that has a `random(low, high)` of its own. */
function callsPastOverload(tokens: Tokens, name: string): number[] {
  const definitions = tokens.find(name).filter((at) => tokens.text(tokens.partner(at + 1) + 1) === '{');
  const needsArguments = (at: number): boolean =>
    tokens.argumentsOf(at).some((given) => !tokens.texts(given).some((text) => text === '=' || text === 'void'));
  if (definitions.length === 0 || !definitions.every(needsArguments)) return [];
  return tokens.find(name).filter((at) => !tokens.isMember(at) && tokens.text(at + 1) + tokens.text(at + 2) === '()');
}

export function addJudgesNames(tokens: Tokens, { added, renamed }: Pick<CLibrary, 'added' | 'renamed'>): void {
  const respell = (name: string, spelled: string, places = tokens.find(name)): void => {
    for (const at of places) {
      const isInStd = tokens.text(at - 1) === '::' && tokens.text(at - 2) === 'std';
      if (tokens.text(at - 3) !== 'using' || !isInStd)
        tokens.replace({ from: isInStd ? at - 2 : at, to: at + 1 }, spelled);
    }
  };
  // A macro of the same name is respelled with its uses, since it often stands in a branch for Windows.
  const isMacro = (name: string): boolean => tokens.find(name).some((at) => tokens.isMacroName(at));
  for (const [name, spelled] of Object.entries(renamed))
    if (libraryName(tokens, name) || (isMacro(name) && isName(spelled))) respell(name, spelled);
  // A variable may be called `random` or `clock`.
  const isMeant = (name: string): boolean =>
    name.startsWith('u') ||
    tokens.find(name).some((at) => (tokens.text(at + 1) === '(' && !tokens.isMember(at)) || tokens.all[at].part > 0);
  for (const name of added)
    if (isMacro(name) || (libraryName(tokens, name) && isMeant(name))) respell(name, `banrye_${name}`);
    else respell(name, `banrye_${name}`, callsPastOverload(tokens, name));
}

// A C or C++ source, spelled so that this system's compiler reads it as a judge's does. Its lines keep their numbers.

import path from 'node:path';
import type { CLibrary, Native } from '../../exec/system/native.js';
import { Tokens } from '../copies/native/tokens.js';
import { CompileError, UnfitToolchain } from '../language.js';
import { reasonIn } from '../platform.js';
import { giveJudgesClasses } from './classes.js';
import { addJudgesNames, chooseJudgesBranches, HIDDEN, hideClashingNames, hideOwnNames } from './names.js';
import { widenSizes } from './sizes.js';
import { widenLong } from './widths.js';

const DEFINED_TWICE = /redefinition of|cannot be overloaded|redeclared|duplicate explicit|two compatible types/;
const PLACE = /^(?:.*[\\/])?([^\\/:\n]+):(\d+):\d+: +(.*)/gm;
const ADDED_PREFIX = /\bbanrye_(?=u?long\b|u(short|int)\b|\w+_unlocked\b)/g;
const OF_TWIN = /previous|compatible type is here|in expansion of macro|with ['‘]/;

export interface Respelling {
  readonly native: Pick<Native, 'longBits' | 'lacksInMessage'>;
  readonly library: CLibrary;
  readonly pointerBits: number;
  /** A problem's own program may use what only this system has. */
  readonly isLenient?: boolean;
}

/** The texts of one program. How they are spelled is mended from what the compiler says. */
export class Respeller {
  /** Whether a text has named `long`, and whether one needs the library's header. */
  namesLong = false;
  needsHeader = false;
  private takesOwnBranches = false;
  private hasBranches = false;
  private isWidened = false;
  private staysNarrow = false;
  /** By the name of a file. */
  private readonly narrowLines = new Map<string, Set<number>>();

  /** The names that the texts have, the functions that they define, and those of them that the compiler has refused. */
  private readonly names = new Set<string>();
  private readonly functions = new Set<string>();
  private readonly clashing = new Set<string>();
  private readonly notAdded = new Set<string>();

  constructor(private readonly respelling: Respelling) {}

  spell(file: string, text: string): string {
    const { native, library, pointerBits, isLenient } = this.respelling;
    // testlib is written for Windows too.
    if (path.basename(file) === 'testlib.h') return text;
    const tokens = new Tokens(text);
    if (!isLenient) hideOwnNames(tokens, library);
    if (!this.takesOwnBranches && chooseJudgesBranches(tokens, library)) this.hasBranches = true;
    for (const { text: name } of tokens.all) this.names.add(name);
    for (const name of library.added) if (tokens.defines(name)) this.functions.add(name);
    hideClashingNames(tokens, this.clashing);
    addJudgesNames(tokens, { ...library, added: library.added.filter((name) => !this.notAdded.has(name)) });
    giveJudgesClasses(tokens);
    const narrow = tokens.toString();
    if (!this.staysNarrow) {
      const narrowLines = this.narrowLines.get(path.basename(file)) ?? new Set();
      if (native.longBits === 32 && widenLong(tokens, narrowLines)) this.namesLong = true;
      if (pointerBits === 32) widenSizes(tokens);
    }
    const spelled = tokens.toString();
    this.isWidened ||= spelled !== narrow;
    this.needsHeader ||= tokens.all.some(
      (token) => token.spelled !== token.text && token.spelled.startsWith('banrye_'),
    );
    return spelled;
  }

  /** Whether the texts would now be spelled in another way, which the compiler may take. */
  mends({ whole }: CompileError): boolean {
    if (this.hasBranches && !this.takesOwnBranches && reasonIn(whole, this.respelling.native.lacksInMessage)) {
      this.takesOwnBranches = true;
      return true;
    }
    if (this.mendsNames(whole)) return true;
    if (!this.isWidened || !DEFINED_TWICE.test(whole)) return false;
    let isMended = false;
    for (const [, file, line, said] of whole.matchAll(PLACE)) {
      const lines = this.narrowLines.get(file) ?? new Set();
      if (lines.has(Number(line)) || !(DEFINED_TWICE.test(said) || OF_TWIN.test(said))) continue;
      this.narrowLines.set(file, lines.add(Number(line)));
      isMended = true;
    }
    return isMended;
  }

  /** A name may clash with a header's, and one file may call the `random` that another defines. */
  private mendsNames(message: string): boolean {
    const count = (): number => this.clashing.size + this.notAdded.size;
    const before = count();
    for (const [name] of message.matchAll(this.respelling.library.clashingNames))
      if (this.names.has(name)) this.clashing.add(name);
    for (const name of this.functions) if (message.includes(`banrye_${name}(`)) this.notAdded.add(name);
    return count() > before;
  }

  /** The error as its author should see it. `compilesAgain` writes the texts anew, and compiles them. */
  async blame(error: CompileError, compilesAgain: () => Promise<boolean>): Promise<CompileError> {
    const [message, whole] = [error.message, error.whole].map((text) =>
      text.replaceAll(HIDDEN, '').replace(ADDED_PREFIX, ''),
    );
    const shown = new CompileError(message, error.ranAway, whole);
    if (!this.isWidened || error.ranAway) return shown;
    this.staysNarrow = true;
    const reason = 'It does not compile with the 64-bit types of a judge. Write long long for long.';
    return (await compilesAgain()) ? new UnfitToolchain(reason, shown) : shown;
  }
}

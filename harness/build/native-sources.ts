// The texts of a C or C++ build: the program, its companions, and the headers that it takes from libraries.

import path from 'node:path';
import { isWithin } from '../base/files.js';
import { packagePath } from '../bundle.js';
import { system } from '../exec/system/index.js';
import { NO_COMPANIONS } from './companions.js';
import type { BuildFolder } from './folder.js';
import { headersIn } from './headers.js';
import { type Adaptation, type BuildOptions, CompileError } from './language.js';
import type { Target } from './native-parts.js';
import { Respeller } from './respelling/index.js';
import { decodeText } from './source.js';

export const BESIDE = 'beside';
const RECORDER = packagePath('harness/inputs/programs/recorder');
const WIDER_LONG: Adaptation = { code: 'long', message: 'gave long 64 bits, as on Linux; on Codeforces it has 32' };

export const searchPath = (include: readonly string[]): string[] => include.map((folder) => `-I${folder}`);

export class NativeSources {
  /** The program as it was last written. */
  text: string;
  /** The folders of libraries, or of their respelled copies. */
  private include: readonly string[];
  private readonly respeller: Respeller | undefined;

  constructor(
    readonly file: string,
    private readonly given: string,
    private readonly buildFolder: BuildFolder,
    private readonly options: BuildOptions,
    { pointerBits }: Target,
  ) {
    const { native } = system;
    const { library } = native;
    this.respeller = library && new Respeller({ native, library, pointerBits, isLenient: options.isLenient });
    this.text = given;
    this.include = options.include ?? [];
    this.write();
  }

  get isRespelled(): boolean {
    return this.text !== this.given;
  }

  get adaptations(): Adaptation[] {
    return this.respeller?.namesLong ? [WIDER_LONG] : [];
  }

  /** The flags that find the headers. A finding's command has the libraries where the user has them. */
  headerFlags(include: readonly string[] = this.include): string[] {
    const { files, home } = this.options.companions ?? NO_COMPANIONS;
    return searchPath([...(files.size > 0 ? [path.join(BESIDE, home)] : []), ...include]);
  }

  /** The flags that declare what the system's library is given in addition. */
  get addedFlags(): string[] {
    const { folder } = system.native.library ?? {};
    if (!folder) return [];
    const header = this.hasForcedHeader ? ['-include', path.join(folder, 'added.h')] : [];
    return [...header, '-idirafter', path.join(folder, 'include')];
  }

  get hasForcedHeader(): boolean {
    return this.respeller !== undefined && (this.respeller.needsHeader || this.options.purpose === 'edits');
  }

  /** Compiles, and again whenever the compiler's message shows how to spell the texts better. */
  async mending<T>(compile: () => Promise<T>): Promise<T> {
    try {
      return await compile();
    } catch (error) {
      if (!(error instanceof CompileError) || !this.respeller?.mends(error)) throw error;
      this.write();
      return this.mending(compile);
    }
  }

  /** `accepts` asks the compiler whether it takes the texts as they lie in the folder. */
  async blame(error: unknown, accepts: () => Promise<boolean>): Promise<unknown> {
    if (!this.respeller || !(error instanceof CompileError)) return error;
    return this.respeller.blame(error, () => {
      this.write();
      return accepts();
    });
  }

  private write(): void {
    const { buildFolder, respeller, options } = this;
    this.text = respeller?.spell(this.file, this.given) ?? this.given;
    buildFolder.write(this.file, this.text);
    buildFolder.writeCompanions(options.companions, BESIDE, (text, name) => respeller?.spell(name, text) ?? text);
    if (!respeller) return;
    // A header that is named by a macro is not copied, so the libraries' own folders follow.
    const { companions = NO_COMPANIONS, include = [] } = options;
    const headers = headersIn([this.given, ...companions.files.values()].join('\n'), include);
    this.include = [
      ...new Set([...include.map((folder, at) => this.copyOf(folder, `library${at}`, headers, respeller)), ...include]),
    ];
  }

  /** The library's own folder, unless one of the headers that are used must be spelled otherwise. */
  private copyOf(folder: string, copy: string, headers: ReadonlyMap<string, Buffer>, respeller: Respeller): string {
    if (folder === RECORDER) return folder;
    const used = [...headers]
      .filter(([file]) => isWithin(folder, file))
      .map(([file, bytes]) => {
        const { text } = decodeText(bytes);
        return { name: path.relative(folder, file), text, spelled: respeller.spell(file, text) };
      });
    if (used.every(({ text, spelled }) => text === spelled)) return folder;
    for (const { name, spelled } of used) this.buildFolder.write(path.join(copy, name), spelled);
    return copy;
  }
}

import path from 'node:path';
import { system } from '../../exec/system/index.js';
import type { Reference } from '../companions.js';
import type { BuildFolder } from '../folder.js';
import { CompileError, type Language } from '../language.js';
import { nativeRunners, warmRuntimeFor } from '../native-runners.js';
import { withOwnStreams } from '../platform.js';
import { codeOnly, localFiles, SLASH_SYNTAX } from '../repair.js';
import { ask, findTool } from '../tools.js';

const FILE = 'main.rs';
/** The judge's usual edition first, then its others. */
const EDITIONS = ['2021', '2018', '2024', '2015'];

const LIMITS = { cpuSeconds: 60 };
const STATIC = ['-Ctarget-feature=+crt-static', '-Crelocation-model=static'];

/** Rust's runtime sits on the C library, so a static build takes the snapshot runner of C. rustc links with `cc`. */
async function buildWarm(buildFolder: BuildFolder, rustc: readonly string[]): Promise<boolean> {
  const runtime = await warmRuntimeFor(buildFolder, 'rust', ['cc']);
  if (!runtime) return false;
  const linked = runtime.words.map((word) => `-Clink-arg=${word}`);
  // Two compilers in one folder must not give their temporary files one name.
  return buildFolder.succeeds([...rustc, ...STATIC, ...linked, '--crate-name', 'warm', '-o', 'warm'], LIMITS);
}

/** The flags for a large stack, if this system needs some and its linker takes them. */
async function stackFlags(buildFolder: BuildFolder): Promise<string[]> {
  for (const words of system.native.rustLinkFlags) {
    const flags = words.map((word) => `-Clink-arg=${word}`);
    // Visual Studio's linker only warns of a flag that it does not know, so its own flag must be tried first.
    const { made } = await buildFolder.part(['stack', ...flags], (part) => {
      part.write(FILE, 'fn main() {}\n');
      return part.succeeds([...part.toolchain.command, ...flags, FILE], LIMITS);
    });
    if (made) return flags;
  }
  return [];
}

export const rust: Language = {
  id: 'rust',
  title: 'Rust',
  extensions: ['.rs'],
  install: system.shell.install.rust,
  repairs: localFiles(SLASH_SYNTAX, /File::(?:open|create)|fs::read_to_string/, (name) => name.endsWith('create')),
  crash: { what: /(panicked|overflowed its stack)/, line: /main\.rs:(\d+)/, outOfMemory: /memory allocation of/ },
  // A module's own modules lie in a folder of its name.
  references: (text, source) =>
    [...codeOnly(text, SLASH_SYNTAX).matchAll(/\bmod\s+(\w+)\s*;/g)].flatMap(([, name]) =>
      [name, `${path.parse(source).name}/${name}`]
        .flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`])
        .map((file): Reference => ({ path: file, from: 'file' })),
    ),
  companionName: /\.rs$/,
  allow: ({ seconds, megabytes }) => ({ seconds, megabytes: megabytes + 16 }),
  async find() {
    const root = await ask([await findTool('rustc'), '--print', 'sysroot']);
    const rustc = root && path.join(root, 'bin', `rustc${system.native.suffix}`);
    const version = await ask([rustc, '--version']);
    return root && rustc && version ? { command: [rustc], version, roots: [root], isNative: true } : undefined;
  },
  async compile(given, buildFolder, { companions }) {
    const text = withOwnStreams('rust', given);
    buildFolder.writeCompanions(companions);
    buildFolder.write(FILE, text);
    const stack = await stackFlags(buildFolder);
    let refusal: unknown;
    for (const edition of EDITIONS) {
      const flags = ['--edition', edition, '-O', ...stack];
      const rustc = [...buildFolder.toolchain.command, ...flags, '-Awarnings', FILE];
      const [warm, plain] = await Promise.allSettled([buildWarm(buildFolder, rustc), buildFolder.run(rustc, LIMITS)]);
      if (plain.status === 'rejected') {
        if (!(plain.reason instanceof CompileError) || plain.reason.ranAway) throw plain.reason;
        refusal ??= plain.reason;
        continue;
      }
      const adaptations = refusal
        ? [{ code: 'standard', message: `built as edition ${edition}, since ${EDITIONS[0]} refuses it` }]
        : [];
      const shell = system.shell.line([{ words: ['rustc', ...flags, FILE] }, { words: ['./main'] }]);
      return {
        file: FILE,
        text,
        ...(text !== given && { given }),
        flags,
        adaptations,
        entry: `main${system.native.suffix}`,
        warm: warm.status === 'fulfilled' && warm.value ? 'snapshot' : undefined,
        shell,
      };
    }
    throw refusal;
  },
  launch: ({ entry, warm }, folder, _toolchain, { megabytes }) => ({
    command: [path.join(folder, entry)],
    warm: warm ? nativeRunners(folder, warm, { inMemory: true, dataMegabytes: 2 * megabytes + 1024 }) : [],
  }),
};

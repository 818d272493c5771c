import path from 'node:path';
import { runtimePath } from '../../exec/confine.js';
import type { BuildFolder } from '../folder.js';
import type { Language } from '../language.js';
import { nativeRunners, WRAPPED } from '../native-runners.js';
import { localFiles, SLASH_SYNTAX } from '../repair.js';
import { ask, findTool, switchedOff } from '../tools.js';

const FILE = 'main.rs';
const FLAGS = ['--edition', '2021', '-O'];

const LIMITS = { cpuSeconds: 60 };
const STATIC = ['-Ctarget-feature=+crt-static', '-Crelocation-model=static'];

/** Rust's runtime sits on the C library, so a static build takes the snapshot runner of C. rustc links with `cc`. */
async function buildWarm(buildFolder: BuildFolder, rustc: readonly string[]): Promise<boolean> {
  if (process.platform !== 'linux' || switchedOff('static')) return false;
  const { folder, made } = await buildFolder.part(['snapshot'], (part) =>
    part.succeeds(['cc', '-O2', '-w', '-DSNAPSHOT', '-c', runtimePath('warm.c'), '-o', 'snapshot.o']),
  );
  const linked = [path.join(folder, 'snapshot.o'), ...WRAPPED].map((word) => `-Clink-arg=${word}`);
  // Two compilers in one folder must not give their temporary files one name.
  return made && buildFolder.succeeds([...rustc, ...STATIC, ...linked, '--crate-name', 'warm', '-o', 'warm'], LIMITS);
}

export const rust: Language = {
  id: 'rust',
  title: 'Rust',
  extensions: ['.rs'],
  install: 'apt install rustc, or use rustup',
  repairs: localFiles(SLASH_SYNTAX, /File::(?:open|create)|fs::read_to_string/, (name) => name.endsWith('create')),
  crash: { what: /(panicked|overflowed its stack)/, line: /main\.rs:(\d+)/, outOfMemory: /memory allocation of/ },
  allow: ({ seconds, megabytes }) => ({ seconds, megabytes: megabytes + 16 }),
  async find() {
    const root = await ask([await findTool('rustc'), '--print', 'sysroot']);
    const rustc = root && path.join(root, 'bin/rustc');
    const version = await ask([rustc, '--version']);
    return root && rustc && version ? { command: [rustc], version, roots: [root] } : undefined;
  },
  async compile(text, buildFolder) {
    buildFolder.write(FILE, text);
    const rustc = [...buildFolder.toolchain.command, ...FLAGS, '-Awarnings', FILE];
    const [isWarm] = await Promise.all([buildWarm(buildFolder, rustc), buildFolder.run(rustc, LIMITS)]);
    return {
      file: FILE,
      text,
      flags: FLAGS,
      adaptations: [],
      entry: 'main',
      warm: isWarm ? 'snapshot' : undefined,
      shell: `rustc ${FLAGS.join(' ')} ${FILE} && ./main`,
    };
  },
  launch: ({ entry, warm }, folder, _toolchain, { megabytes }) => ({
    command: [path.join(folder, entry)],
    warm: warm ? nativeRunners(folder, warm, { inMemory: true, dataMegabytes: 2 * megabytes + 1024 }) : [],
  }),
};

import path from 'node:path';
import type { Language } from '../language.js';
import { localFiles, SLASH_SYNTAX } from '../repair.js';
import { ask, findTool } from '../tools.js';

const FILE = 'main.rs';
const FLAGS = ['--edition', '2021', '-O'];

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
    await buildFolder.run([...buildFolder.toolchain.command, ...FLAGS, '-Awarnings', FILE], { cpuSeconds: 60 });
    return {
      file: FILE,
      text,
      flags: FLAGS,
      adaptations: [],
      entry: 'main',
      shell: `rustc ${FLAGS.join(' ')} ${FILE} && ./main`,
    };
  },
  launch: ({ entry }, folder) => ({ command: [path.join(folder, entry)] }),
};

// What Python and PyPy share.
import path from 'node:path';
import { runtimePath } from '../exec/confine.js';
import type { Language } from './language.js';
import { HASH_SYNTAX, hasWriteMode, localFiles } from './repair.js';
import { ask, findTool, prefixOf } from './tools.js';

const FLAGS = ['-W', 'ignore'];
const FILE = 'main.py';

/** The built copy is UTF-8, whatever its first two lines declare. */
const declareUtf8 = (text: string): string => text.replace(/^((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/, '$1utf-8');

export const pythonLanguage = (
  interpreter: string,
  extraMegabytes: number,
): Omit<Language, 'id' | 'title' | 'extensions' | 'install'> => ({
  repairs: localFiles(HASH_SYNTAX, /(?<!os\.)open/, (_, parts) => hasWriteMode(parts)),
  crash: {
    what: /^(\w+(?:Error|Exception|Iteration))\b/m,
    line: /main\.py", line (\d+)/,
    innermostLast: true,
    outOfMemory: /^MemoryError/m,
  },
  allow: ({ seconds, megabytes }) => ({ seconds: 3 * seconds + 2, megabytes: 2 * megabytes + extraMegabytes }),
  async find() {
    const answer = await ask([await findTool(interpreter), runtimePath('locate.py')]);
    if (!answer) return undefined;
    const [executable, version, ...roots] = answer.split('\n');
    return { command: [executable], version, roots: [...roots, prefixOf(executable)] };
  },
  async compile(source, buildFolder) {
    const text = declareUtf8(source);
    buildFolder.write(FILE, text);
    await buildFolder.run([...buildFolder.toolchain.command, ...FLAGS, '-m', 'py_compile', FILE]);
    const shell = `${interpreter} ${FLAGS.join(' ')} ${FILE}`;
    return { file: FILE, text, flags: FLAGS, adaptations: [], entry: FILE, shell };
  },
  launch({ entry }, folder, { command }, { megabytes }) {
    const script = path.join(folder, entry);
    return {
      command: [...command, ...FLAGS, script],
      environment: { PYTHONUTF8: '1', PYTHONDONTWRITEBYTECODE: '1' },
      warm: (['reuse', 'fork'] as const).map((name) => ({
        name,
        command: [...command, ...FLAGS, runtimePath('warm.py'), name, script],
        dataMegabytes: 2 * megabytes + 1024,
      })),
    };
  },
});

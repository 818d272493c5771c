// What Python and PyPy share.

import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { slashed } from '../base/files.js';
import { runtimePath } from '../exec/runtimes.js';
import { system } from '../exec/system/index.js';
import { entryName, NO_COMPANIONS, type Reference } from './companions.js';
import type { BuildFolder } from './folder.js';
import type { Language, Toolchain } from './language.js';
import { requireRunnable } from './platform.js';
import { codeOnly, HASH_SYNTAX, hasWriteMode, localFiles } from './repair.js';
import { ask, findTool } from './tools.js';

const FLAGS = ['-W', 'ignore'];
const FILE = 'main.py';
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|[^\n;]*)/gm;

/** Each part of a dotted name may be a package or a module, and so may each name that is imported from it. */
const modulesNamedIn = (text: string): Reference[] =>
  [...codeOnly(text, HASH_SYNTAX).matchAll(IMPORT)].flatMap(([, dots = '', parent = '', names]) =>
    names.split(',').flatMap((name) => {
      const parts = `${parent}.${/[\w.]+/.exec(name)?.[0] ?? ''}`.split('.').filter(Boolean);
      const stems = parts.map((_, at) => '../'.repeat(Math.max(0, dots.length - 1)) + parts.slice(0, at + 1).join('/'));
      return stems
        .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`])
        .map((file): Reference => ({ path: file, from: dots ? 'file' : 'home' }));
    }),
  );

/** The built copy is UTF-8, whatever its first two lines declare. */
const declareUtf8 = (text: string): string => text.replace(/^((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/, '$1utf-8');

const isPyPy = (interpreter: string): boolean => interpreter.startsWith('pypy');

/** No import statement can name this. */
const SNAPSHOT_LIBRARY = 'warm-runner.so';

/** Copies the library into the build, and returns its name there. Without it, the warm runner forks instead. */
async function snapshotLibrary(buildFolder: BuildFolder): Promise<string | undefined> {
  if (!system.nativeWarming.trapsSystemCalls) return undefined;
  const flags = ['-O2', '-w', '-shared', '-fPIC', '-pthread', '-Wl,-z,now'];
  const { folder, made } = await buildFolder.part(['snapshot-library'], (part) =>
    part.succeeds(['cc', ...flags, runtimePath('snapshot-library.c'), '-o', SNAPSHOT_LIBRARY]),
  );
  if (!made) return undefined;
  copyFileSync(path.join(folder, SNAPSHOT_LIBRARY), path.join(buildFolder.folder, SNAPSHOT_LIBRARY));
  return SNAPSHOT_LIBRARY;
}

/** Passes over what only has the name: Python 2, or the Microsoft Store's advertisement. */
async function findPython(name: string): Promise<Toolchain | undefined> {
  for (const typed of system.interpreters.pythonCommands(name)) {
    const answer = await ask([await findTool(typed[0]), ...typed.slice(1), runtimePath('locate.py')]);
    if (!answer) continue;
    const [executable, version, realFile, prefix, basePrefix, ...searchPath] = answer.split('\n');
    const roots = [prefix, basePrefix, path.dirname(path.dirname(realFile)), ...searchPath];
    return { command: [executable], typed, version, searchPath, roots };
  }
  return undefined;
}

export const pythonLanguage = (
  interpreter: string,
  extraMegabytes: number,
): Omit<Language, 'id' | 'title' | 'extensions' | 'install'> => ({
  repairs: localFiles(HASH_SYNTAX, /(?<!os\.)open/, (_, parts) => hasWriteMode(parts)),
  crash: {
    // A library's exception has its module in front, as in struct.error and decimal.InvalidOperation.
    what: /^((?:\w+\.)*\w+(?:Error|Exception|Iteration)|\w+\.error|decimal\.[A-Z]\w+|_?queue\.Empty)\b/m,
    line: /main\.py", line (\d+)/,
    innermostLast: true,
    outOfMemory: /^MemoryError/m,
    missingModule: /^(?:ModuleNotFoundError: No module named|ImportError: cannot import name) '(.+?)'/m,
  },
  references: modulesNamedIn,
  companionName: /\.py$/,
  allow: ({ seconds, megabytes }) => ({ seconds: 3 * seconds + 2, megabytes: 2 * megabytes + extraMegabytes }),
  find: () => findPython(interpreter),
  async compile(source, buildFolder, { companions = NO_COMPANIONS, include = [] }) {
    requireRunnable('python', source, HASH_SYNTAX);
    // Its modules lie beside it, so the interpreter ranks them as it does when the file is run by hand.
    const file = slashed(path.join(companions.home, entryName(FILE, companions)));
    const text = declareUtf8(source);
    buildFolder.write(file, text);
    buildFolder.writeCompanions(companions, '.', declareUtf8);
    // -I keeps the program's modules from taking the place of those that the compiler imports.
    const python = [...buildFolder.toolchain.command, '-I', '-X', 'utf8', ...FLAGS, '-m'];
    await buildFolder.run([...python, 'py_compile', file]);
    // Each case imports the modules anew. One that does not compile is an error only if it is imported.
    if (companions.files.size > 0) await buildFolder.succeeds([...python, 'compileall', '-q', '.']);
    const words = [...(buildFolder.toolchain.typed ?? [interpreter]), ...FLAGS, file];
    const environment = include.length > 0 ? { PYTHONPATH: include.join(path.delimiter) } : undefined;
    const shell = system.shell.line([{ words, environment }]);
    // PyPy writes machine code as it runs, which a snapshot cannot track.
    const warm = isPyPy(interpreter) ? undefined : await snapshotLibrary(buildFolder);
    return { file, text, flags: FLAGS, adaptations: [], entry: file, warm, shell };
  },
  launch({ entry, warm, text }, folder, { command, searchPath = [] }, { megabytes }, { include = [] }) {
    const mayGoDeep = !isPyPy(interpreter) && text.includes('setrecursionlimit');
    const frameFactor = mayGoDeep ? system.interpreters.pythonFrameFactor : 1;
    const modules = [...include, ...searchPath];
    const script = path.join(folder, entry);
    const python = [...command, ...FLAGS, ...system.interpreters.beforePythonScript(megabytes, frameFactor)];
    return {
      command: [...python, script],
      environment: {
        ...system.interpreters.environment,
        PYTHONUTF8: '1',
        PYTHONDONTWRITEBYTECODE: '1',
        PYTHONPATH: modules.join(path.delimiter),
      },
      readable: include,
      residentMegabytes: frameFactor * megabytes,
      warm: system.interpreters.pythonRunners.map((name) => ({
        name,
        command: [...python, runtimePath('warm.py'), name, script],
        ...(warm && { environment: { BANRYE_SNAPSHOT_LIBRARY: path.join(folder, warm) } }),
        dataMegabytes: 2 * frameFactor * megabytes + 1024,
        knowsOkStatus: true,
        takesPipes: true,
      })),
    };
  },
});

// What Java and Kotlin share.
import { cpSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { runtimePath } from '../exec/confine.js';
import type { BuildFolder } from './folder.js';
import type { Adaptation, Language, Toolchain } from './language.js';
import { codeOnly, lineAt, localFiles, SLASH_SYNTAX } from './repair.js';
import { ask, findTool } from './tools.js';

export const JVM_FLAGS = ['-Xss512m', '-Dfile.encoding=UTF-8', '-XX:+UseSerialGC', '-DONLINE_JUDGE=1'];
/** A JVM reserves far more than it uses, so its heap flag is the memory limit. */
export const JVM_COMPILER_LIMITS = { cpuSeconds: 120, dataMegabytes: undefined };
export const QUICK_JVM = ['-Xmx1g', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

/** No package can have this name. */
const WARM_FOLDER = 'warm-runner';

/** The toolchain's command is `java`. */
export async function findJdk(): Promise<Toolchain | undefined> {
  const javac = await findTool('javac');
  const settings = await ask([
    javac,
    '-J-XshowSettings:properties',
    '-J-Xshare:auto',
    '-J-XX:TieredStopAtLevel=1',
    '-version',
  ]);
  const home = /java\.home = (.*)/.exec(settings ?? '')?.[1];
  if (!home) return undefined;
  const version = /^javac .*/m.exec(settings ?? '')?.[0] ?? home;
  return { command: [path.join(home, 'bin/java')], version, roots: [home, realpathSync(home)] };
}

export const javacOf = ({ command }: Toolchain): string[] => [
  path.join(path.dirname(command[0]), 'javac'),
  ...QUICK_JVM.map((flag) => `-J${flag}`),
];

/** Copies the warm runner's classes into the build, and returns the name of their folder there. */
export async function warmClasses(buildFolder: BuildFolder): Promise<string | undefined> {
  const sources = ['Warm', 'ProgramClasses', 'ReusedClasses'].map((name) => runtimePath(`${name}.java`));
  const { folder, made } = await buildFolder.part(['jvm'], (part) =>
    part.succeeds([...javacOf(part.toolchain), '-d', '.', ...sources], JVM_COMPILER_LIMITS),
  );
  if (!made) return undefined;
  cpSync(folder, path.join(buildFolder.folder, WARM_FOLDER), {
    recursive: true,
    filter: (file) => file === folder || file.endsWith('.class'),
  });
  return WARM_FOLDER;
}

export function withoutPackage(source: string): { text: string; adaptations: Adaptation[] } {
  const found = /(?<=^[ \t]*)package[ \t]+[^\s;]+[ \t]*;?/m.exec(codeOnly(source, SLASH_SYNTAX));
  if (!found) return { text: source, adaptations: [] };
  return {
    text: source.slice(0, found.index) + source.slice(found.index + found[0].length),
    adaptations: [{ code: 'package', message: 'declares a package', line: lineAt(source, found.index) }],
  };
}

export const jvmLanguage = (
  libraries: (toolchain: Toolchain) => string[],
): Pick<Language, 'repairs' | 'crash' | 'allow' | 'launch'> => ({
  repairs: localFiles(SLASH_SYNTAX, /File(?:InputStream|Reader|OutputStream|Writer)?/, (name, [file]) =>
    name === 'File' ? /out/i.test(file) : /Output|Writer/.test(name),
  ),
  crash: {
    what: /Exception in thread ".*?" (?:[\w$]+\.)*([\w$]+)/,
    line: /^\s+at (?!java[./]|jdk[./]|kotlin\.).*\.(?:java|kt):(\d+)\)/m,
    outOfMemory: /OutOfMemoryError/,
  },
  allow: ({ seconds, megabytes }) => ({ seconds: 2 * seconds + 1, megabytes: 2 * megabytes + 16 }),
  launch({ entry, warm }, folder, toolchain, { megabytes }) {
    const java = [toolchain.command[0], ...JVM_FLAGS, `-Xmx${Math.ceil(megabytes)}m`, '-XX:-UsePerfData'];
    const classPath = (first: string): string[] => ['-cp', [first, ...libraries(toolchain)].join(path.delimiter)];
    const warmFlags = ['--add-opens=java.base/java.io=ALL-UNNAMED', '-Xmn16m', '-XX:TieredStopAtLevel=1'];
    return {
      command: [...java, ...classPath(folder), entry],
      warm: warm
        ? (['reuse', 'loader'] as const).map((name) => ({
            name,
            command: [...java, ...warmFlags, ...classPath(path.join(folder, warm)), 'Warm', folder, entry],
          }))
        : [],
      residentMegabytes: 2 * megabytes + 128,
    };
  },
});

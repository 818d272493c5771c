// What Java and Kotlin share.

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { disk } from '../bundle.js';
import { runtimePath } from '../exec/runtimes.js';
import { system } from '../exec/system/index.js';
import type { BuildFolder } from './folder.js';
import type { Adaptation, Language, Toolchain } from './language.js';
import { placesOf } from './places.js';
import { codeOnly, lineAt, localFiles, SLASH_SYNTAX } from './repair.js';
import { ask } from './tools.js';

const { jvm } = system.interpreters;

const HEAP_MB = { first: 1024, most: 1920 };
/** A JVM here holds this much more than the judge's is charged for. */
const OWN_MB = 32;
const RUN_FLAGS = ['-Xss512m', '-Dfile.encoding=UTF-8', '-XX:+UseSerialGC', '-DONLINE_JUDGE=1'];
export const JVM_FLAGS = [`-Xms${HEAP_MB.first}m`, `-Xmx${HEAP_MB.most}m`, ...RUN_FLAGS];
/** A JVM reserves far more than it uses, so its heap flag is the memory limit. */
export const JVM_COMPILER_LIMITS = { cpuSeconds: 120, dataMegabytes: undefined };
export const QUICK_JVM = ['-Xmx1g', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData', ...jvm.flags];

/** The packages whose objects the warm runner can save and put back. */
const OPENED = [
  ...['io', 'lang', 'nio', 'nio.charset', 'text', 'util', 'util.regex'].map((name) => `java.${name}`),
  ...['atomic', 'locks'].map((name) => `java.util.concurrent.${name}`),
  'jdk.internal.misc',
  'sun.nio.cs',
];

/** No package can have this name. */
export const WARM_FOLDER = 'warm-runner';

async function jdkOf(javac: string): Promise<Toolchain | undefined> {
  const flags = ['-XshowSettings:properties', '-Xshare:auto', '-XX:TieredStopAtLevel=1', ...jvm.flags];
  const settings = (await ask([javac, ...flags.map((flag) => `-J${flag}`), '-version'])) ?? '';
  // JDK 8 names the runtime inside it.
  const home = /java\.home = (.*)/.exec(settings)?.[1].replace(/[\\/]jre$/, '');
  if (!home || !jvm.suits(/os\.arch = (.*)/.exec(settings)?.[1] ?? '')) return undefined;
  const version = /^javac .*/m.exec(settings)?.[0] ?? home;
  return { command: [path.join(home, `bin/java${system.native.suffix}`)], version, roots: [home, realpathSync(home)] };
}

/** The toolchain's command is `java`. */
export async function findJdk(): Promise<Toolchain | undefined> {
  for (const javac of await placesOf('javac')) {
    const jdk = await jdkOf(javac);
    if (jdk) return jdk;
  }
  return undefined;
}

/** A file of our runtimes, as a JVM can take it in an argument. */
export const jvmRuntimePath = (...name: string[]): string => path.join(jvm.pathOf(runtimePath()), ...name);

/** 8 for JDK 1.8. */
export const releaseOf = ({ version }: Toolchain): number => Number(/javac (?:1\.)?(\d+)/.exec(version)?.[1] ?? 17);

export const javacOf = ({ command }: Toolchain): string[] => [
  path.join(path.dirname(command[0]), `javac${system.native.suffix}`),
  ...QUICK_JVM.map((flag) => `-J${flag}`),
];

/** Copies the warm runner's classes into the build, and returns the name of their folder there. */
export async function warmClasses(buildFolder: BuildFolder): Promise<string | undefined> {
  const sources = ['Warm', 'ProgramClasses', 'ReusedClasses', 'SavedObjects'].map((name) =>
    jvmRuntimePath(`${name}.java`),
  );
  const { folder, made } = await buildFolder.part(['jvm'], (part) =>
    part.succeeds([...javacOf(part.toolchain), '-d', '.', ...sources], JVM_COMPILER_LIMITS),
  );
  if (!made) return undefined;
  disk.copy(folder, path.join(buildFolder.folder, WARM_FOLDER), {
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

function writesFile(name: string, [file]: string[]): boolean | undefined {
  // These take a stream as often as a name.
  if (name.startsWith('Print')) return /^("|(new\s+)?File\s*\()/.test(file) || undefined;
  return /^(File|Path.*)$/.test(name) ? /out|ans|result/i.test(file) : /Output|Writer/.test(name);
}

export const jvmLanguage = (
  libraries: (toolchain: Toolchain) => string[],
): Pick<Language, 'repairs' | 'crash' | 'allow' | 'launch'> => ({
  repairs: localFiles(
    SLASH_SYNTAX,
    /File(?:InputStream|Reader|OutputStream|Writer)?|Print(?:Writer|Stream)|Paths\.get|Path\.of/,
    writesFile,
  ),
  crash: {
    what: /Exception in thread ".*?" (?:[\w$]+\.)*([\w$]+)/,
    line: /^\s+at (?!java[./]|jdk[./]|kotlin\.).*\.(?:java|kt):(\d+)\)/m,
    outOfMemory: /OutOfMemoryError/,
    // Windows has no name for a dialogue's pipes, and that is no fault of the program's.
    missingModule: /(?:FileNotFound|NoSuchFile)Exception: (\\dev\\std(?:in|out))/,
  },
  allow: ({ seconds, megabytes }) => ({ seconds: 2 * seconds + 1, megabytes: 2 * megabytes + 16 }),
  launch({ entry, warm }, builtFolder, toolchain, allowance, { rewrite }) {
    const folder = jvm.pathOf(builtFolder);
    // A long takes twice the room of an int.
    const megabytes = allowance.megabytes * (rewrite === 'wide' ? 2 : 1);
    const java = [toolchain.command[0], ...RUN_FLAGS, ...jvm.flags, ...jvm.runFlags, '-XX:-UsePerfData'];
    // The limit is on resident memory. With a heap that starts below it and grows little, mere garbage cannot pass it.
    const sizes = { ms: megabytes / 2, mx: Math.max(HEAP_MB.most, 1.5 * megabytes), mn: megabytes / 8 };
    const heap = [
      ...Object.entries(sizes).map(([flag, size]) => `-X${flag}${Math.ceil(size)}m`),
      '-XX:MinHeapFreeRatio=10',
    ];
    const classPath = (first: string): string[] => ['-cp', [first, ...libraries(toolchain)].join(path.delimiter)];
    const warmFlags = [
      ...(releaseOf(toolchain) > 8 ? OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`) : []),
      `-Xmx${Math.ceil(megabytes)}m`,
      '-Xmn16m',
      '-XX:TieredStopAtLevel=1',
    ];
    return {
      command: [...java, ...heap, ...classPath(folder), entry],
      environment: system.interpreters.environment,
      warm: warm
        ? ['kept', 'new'].map((classes) => ({
            name: 'loader',
            environment: { BANRYE_CLASSES: classes },
            command: [...java, ...warmFlags, ...classPath(path.join(folder, warm)), 'Warm', folder, entry],
          }))
        : [],
      residentMegabytes: megabytes + OWN_MB,
    };
  },
});

import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  findJdk,
  JVM_COMPILER_LIMITS,
  JVM_FLAGS,
  jvmLanguage,
  QUICK_JVM,
  warmClasses,
  withoutPackage,
} from '../jvm.js';
import type { Language, Toolchain } from '../language.js';
import { findTool, prefixOf } from '../tools.js';

const FILE = 'Main.kt';
const homeOf = ({ roots }: Toolchain): string => roots[0];

export const kotlin: Language = {
  id: 'kotlin',
  title: 'Kotlin',
  extensions: ['.kt'],
  install: 'install a JDK, and kotlinc from conda-forge, SDKMAN or Homebrew',
  ...jvmLanguage((toolchain) => [path.join(homeOf(toolchain), 'lib/kotlin-stdlib.jar')]),
  async find() {
    const kotlinc = await findTool('kotlinc');
    const jdk = kotlinc && (await findJdk());
    if (!kotlinc || !jdk) return undefined;
    const homes = ['', 'libexec', 'libexec/kotlin'].map((inside) => path.join(prefixOf(kotlinc), inside));
    const home = homes.find((folder) => existsSync(path.join(folder, 'lib/kotlin-compiler.jar')));
    if (!home) return undefined;
    const build = path.join(home, 'build.txt');
    const size = `of ${statSync(path.join(home, 'lib/kotlin-compiler.jar')).size} bytes`;
    const version = `kotlinc ${existsSync(build) ? readFileSync(build, 'utf8').trim() : size}, ${jdk.version}`;
    return { command: jdk.command, version, roots: [home, ...jdk.roots] };
  },
  async compile(source, buildFolder) {
    const { text, adaptations } = withoutPackage(source);
    const home = homeOf(buildFolder.toolchain);
    const compiler = ['-cp', path.join(home, 'lib/kotlin-compiler.jar'), 'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler'];
    buildFolder.write(FILE, text);
    const words = [...buildFolder.toolchain.command, ...QUICK_JVM, ...compiler, '-kotlin-home', home, '-nowarn', FILE];
    const [warm] = await Promise.all([warmClasses(buildFolder), buildFolder.run(words, JVM_COMPILER_LIMITS)]);
    const shell = `kotlinc ${FILE} -include-runtime -d main.jar && java ${JVM_FLAGS.join(' ')} -jar main.jar`;
    return { file: FILE, text, flags: JVM_FLAGS, adaptations, entry: 'MainKt', warm, shell };
  },
};

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { system } from '../../exec/system/index.js';
import { findJdk, JVM_COMPILER_LIMITS, JVM_FLAGS, jvmLanguage, QUICK_JVM, WARM_FOLDER, warmClasses } from '../jvm.js';
import { CompileError, type Language, type Toolchain } from '../language.js';
import { placesOf } from '../places.js';
import { prefixOf } from '../tools.js';

const FILE = 'Main.kt';
const homeOf = ({ roots }: Toolchain): string => system.interpreters.jvm.pathOf(roots[0]);

/** Two constants of a class that has a `main`, each after its tag and length (JVM specification, 4.4.7). */
const MAIN_CONSTANTS = ['\x01\x00\x04main', '\x01\x00\x16([Ljava/lang/String;)V'];

/** A judge runs a jar, which starts wherever `main` is: in any package, at the top of the file or in an object. */
function mainClassIn(folder: string): string {
  const [found] = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.class') && !name.startsWith(WARM_FOLDER) && !name.includes('$'))
    .filter((name) =>
      MAIN_CONSTANTS.every((constant) => readFileSync(path.join(folder, name), 'latin1').includes(constant)),
    )
    .sort((a, b) => Number(b.endsWith('Kt.class')) - Number(a.endsWith('Kt.class')));
  if (!found) throw new CompileError(`${FILE}: error: there is no main function`);
  return found.replace(/\.class$/, '').replaceAll(path.sep, '.');
}

export const kotlin: Language = {
  id: 'kotlin',
  title: 'Kotlin',
  extensions: ['.kt'],
  install: system.shell.install.kotlin,
  ...jvmLanguage((toolchain) => [path.join(homeOf(toolchain), 'lib/kotlin-stdlib.jar')]),
  async find() {
    const home = (await placesOf('kotlinc'))
      .filter((kotlinc) => existsSync(kotlinc))
      .flatMap((kotlinc) => ['', 'libexec', 'libexec/kotlin'].map((inside) => path.join(prefixOf(kotlinc), inside)))
      .find((folder) => existsSync(path.join(folder, 'lib/kotlin-compiler.jar')));
    const jdk = home && (await findJdk());
    if (!home || !jdk) return undefined;
    const build = path.join(home, 'build.txt');
    const size = `of ${statSync(path.join(home, 'lib/kotlin-compiler.jar')).size} bytes`;
    const version = `kotlinc ${existsSync(build) ? readFileSync(build, 'utf8').trim() : size}, ${jdk.version}`;
    return { command: jdk.command, version, roots: [home, ...jdk.roots] };
  },
  async compile(text, buildFolder) {
    const home = homeOf(buildFolder.toolchain);
    const compiler = ['-cp', path.join(home, 'lib/kotlin-compiler.jar'), 'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler'];
    buildFolder.write(FILE, system.interpreters.jvm.withStreamNames(text));
    const words = [...buildFolder.toolchain.command, ...QUICK_JVM, ...compiler, '-kotlin-home', home, '-nowarn', FILE];
    const [warm] = await Promise.all([warmClasses(buildFolder), buildFolder.run(words, JVM_COMPILER_LIMITS)]);
    const shell = system.shell.line([
      { words: ['kotlinc', FILE, '-include-runtime', '-d', 'main.jar'] },
      { words: ['java', ...JVM_FLAGS, '-jar', 'main.jar'] },
    ]);
    return { file: FILE, text, flags: JVM_FLAGS, adaptations: [], entry: mainClassIn(buildFolder.folder), warm, shell };
  },
};

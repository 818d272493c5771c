import { system } from '../../exec/system/index.js';
import type { Reference } from '../companions.js';
import { rewriteJava } from '../java-rewrite.js';
import {
  findJdk,
  JVM_COMPILER_LIMITS,
  JVM_FLAGS,
  javacOf,
  jvmLanguage,
  releaseOf,
  warmClasses,
  withoutPackage,
} from '../jvm.js';
import { CompileError, judgingFlagsOf, type Language } from '../language.js';
import { codeOnly, SLASH_SYNTAX } from '../repair.js';

// Inline concatenation spares each warm case the bootstrap of invokedynamic.
const FLAGS = ['-encoding', 'UTF-8', '-XDstringConcat=inline'];
const TYPE = String.raw`(?<![.\w])((?:(?:public|final|abstract|static|strictfp)\s+)*)(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)[^{;]*\{`;
const MAIN = String.raw`\b(static\s[\w\s]*?)?void\s+main\s*\(`;
/** Most judges ask for one of these names. ICPC's, Kattis and Codeforces take any, so no name is a rejection. */
const USUAL_CLASSES = ['Main', 'Solution'];
/** From this release on, `main` need not be static, nor in a class. */
const PLAIN_MAIN_FROM = 25;

/** A capitalized name where a type or a class with static members may stand, and an array would not. */
const USED_CLASS = /(?<=\b(?:new|extends|implements)\s+)[A-Z]\w*|\b[A-Z]\w*(?=\.(?!length\b)|(?:\[\])*>*\s+[a-z_])/g;

interface Declared {
  name: string;
}

/** The public class, which names the file, and the class to start. */
function findClasses(text: string): { named?: Declared; started?: Declared; isStatic: boolean } {
  const open: (Declared | undefined)[] = [];
  const withStaticMain: Declared[] = [];
  const withOtherMain: Declared[] = [];
  let named: Declared | undefined;
  for (const found of codeOnly(text, SLASH_SYNTAX).matchAll(new RegExp(`${TYPE}|${MAIN}|[{}]`, 'gu'))) {
    const [token, modifiers, name, isStatic] = found;
    const outer = open.findLast(Boolean);
    if (name) {
      const declared = { name: outer ? `${outer.name}$${name}` : name };
      if (!outer && modifiers.includes('public')) named ??= declared;
      open.push(declared);
    } else if (token === '{') open.push(undefined);
    else if (token === '}') open.pop();
    // A method outside any class makes the whole file one class, named after the file.
    else if (open.length === 0) return { started: { name: 'Main' }, isStatic: false };
    else if (outer) (isStatic ? withStaticMain : withOtherMain).push(outer);
  }
  const withMain = withStaticMain.length > 0 ? withStaticMain : withOtherMain;
  return {
    named,
    isStatic: withStaticMain.length > 0,
    started: withMain.find(({ name }) => name === 'Main') ?? withMain.find((c) => c === named) ?? withMain[0],
  };
}

function classesNamedIn(text: string): Reference[] {
  const code = codeOnly(text, SLASH_SYNTAX);
  const imported = [...code.matchAll(/\bimport\s[\w.\s]*?(\w+)\s*;/g)].map(([, name]) => name);
  const known = new Set([...imported, ...[...code.matchAll(new RegExp(TYPE, 'gu'))].map(([, , name]) => name)]);
  return [...new Set(code.match(USED_CLASS))]
    .filter((name) => !known.has(name))
    .map((name) => ({ path: `${name}.java`, from: 'home' }));
}

export const java: Language = {
  id: 'java',
  title: 'Java',
  extensions: ['.java'],
  install: system.shell.install.java,
  ...jvmLanguage(() => []),
  find: findJdk,
  references: classesNamedIn,
  companionName: /\.java$/,
  async compileAlone(source, flags, buildFolder) {
    const { text } = withoutPackage(source);
    const file = `alone/${findClasses(text).named?.name ?? 'Main'}.java`;
    buildFolder.write(file, text);
    await buildFolder.run([...javacOf(buildFolder.toolchain), ...FLAGS, ...flags, file], JVM_COMPILER_LIMITS);
  },
  async compile(source, buildFolder, options) {
    const { companions, rewrite } = options;
    const course = judgingFlagsOf(options);
    const { text, adaptations } = withoutPackage(source);
    const { named, started, isStatic } = findClasses(text);
    const release = releaseOf(buildFolder.toolchain);
    if (started && !isStatic && release < PLAIN_MAIN_FROM)
      throw new CompileError(
        `Its main method is not a static one of a class. That needs JDK ${PLAIN_MAIN_FROM}, and this is JDK ${release}.`,
      );
    const file = `${named?.name ?? 'Main'}.java`;
    const { withStreamNames } = system.interpreters.jvm;
    buildFolder.write(file, withStreamNames(text));
    if (rewrite) buildFolder.write(file, await rewriteJava(file, rewrite, buildFolder));
    const compile = (): Promise<void> =>
      buildFolder.run(
        [...javacOf(buildFolder.toolchain), ...FLAGS, ...(course ?? ['-nowarn']), '-Xmaxerrs', '9999', file],
        JVM_COMPILER_LIMITS,
      );
    // The source is tried alone first, since another exercise's Stack.java would take the place of java.util's.
    let companionsAt = 'unused';
    const compiling = compile().catch((error) => {
      if (!(error instanceof CompileError) || !companions?.files.size) throw error;
      companionsAt = '.';
      buildFolder.writeCompanions(companions, companionsAt, (other) => withStreamNames(withoutPackage(other).text));
      return compile();
    });
    const [warm] = await Promise.all([warmClasses(buildFolder), compiling]);
    if (!started) throw new CompileError(`${file}: error: no class has a static main method`);
    const unusual = [started, named].find((declared) => declared && !USUAL_CLASSES.includes(declared.name));
    if (unusual) {
      const message = `the class ${unusual.name} was taken for Main, which Baekjoon and AtCoder require`;
      adaptations.push({ code: 'class-name', message });
    }
    const shell = system.shell.line([
      { words: ['javac', '-encoding', 'UTF-8', ...(course ?? []), file] },
      { words: ['java', ...JVM_FLAGS, started.name] },
    ]);
    return {
      file,
      text,
      flags: [...FLAGS, ...(course ?? []), ...JVM_FLAGS],
      adaptations,
      entry: started.name,
      warm,
      companionsAt,
      shell,
    };
  },
};

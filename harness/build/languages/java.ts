import { findJdk, JVM_COMPILER_LIMITS, JVM_FLAGS, javacOf, jvmLanguage, warmClasses, withoutPackage } from '../jvm.js';
import { CompileError, type Language } from '../language.js';
import { codeOnly, lineAt, SLASH_SYNTAX } from '../repair.js';
import { shellQuote } from '../tools.js';

// Inline concatenation spares each warm case the bootstrap of invokedynamic.
const FLAGS = ['-encoding', 'UTF-8', '-XDstringConcat=inline'];
const TYPE = String.raw`(?<![.\w])((?:(?:public|final|abstract|static|strictfp)\s+)*)(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)[^{;]*\{`;
const MAIN = String.raw`\bstatic\s[\w\s]*?void\s+main\s*\(`;

interface Declared {
  name: string;
  line: number;
}

/** The public class, which names the file, and the class to start. */
function findClasses(text: string): { named?: Declared; started?: Declared } {
  const open: (Declared | undefined)[] = [];
  const withMain: Declared[] = [];
  let named: Declared | undefined;
  for (const found of codeOnly(text, SLASH_SYNTAX).matchAll(new RegExp(`${TYPE}|${MAIN}|[{}]`, 'gu'))) {
    const [token, modifiers, name] = found;
    const outer = open.findLast(Boolean);
    if (name) {
      const declared = { name: outer ? `${outer.name}$${name}` : name, line: lineAt(text, found.index) };
      if (!outer && modifiers.includes('public')) named ??= declared;
      open.push(declared);
    } else if (token === '{') open.push(undefined);
    else if (token === '}') open.pop();
    else if (outer) withMain.push(outer);
  }
  return {
    named,
    started: withMain.find(({ name }) => name === 'Main') ?? withMain.find((c) => c === named) ?? withMain[0],
  };
}

export const java: Language = {
  id: 'java',
  title: 'Java',
  extensions: ['.java'],
  install: 'apt install default-jdk-headless (macOS: brew install openjdk)',
  ...jvmLanguage(() => []),
  find: findJdk,
  async compile(source, buildFolder) {
    const { text, adaptations } = withoutPackage(source);
    const { named, started } = findClasses(text);
    const file = `${named?.name ?? 'Main'}.java`;
    buildFolder.write(file, text);
    const compiling = buildFolder.run(
      [...javacOf(buildFolder.toolchain), ...FLAGS, '-nowarn', file],
      JVM_COMPILER_LIMITS,
    );
    const [warm] = await Promise.all([warmClasses(buildFolder), compiling]);
    if (!started) throw new CompileError(`${file}: error: no class has a static main method`);
    const misnamed = [started, named].find((declared) => declared && declared.name !== 'Main');
    if (misnamed) {
      adaptations.push({
        code: 'class-name',
        message: `names its class ${misnamed.name}, not Main`,
        line: misnamed.line,
      });
    }
    const shell = `javac -encoding UTF-8 ${shellQuote(file)} && java ${JVM_FLAGS.join(' ')} ${shellQuote(started.name)}`;
    return { file, text, flags: [...FLAGS, ...JVM_FLAGS], adaptations, entry: started.name, warm, shell };
  },
};

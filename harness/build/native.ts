// What C and C++ share.

import { rmSync } from 'node:fs';
import path from 'node:path';
import { runtimePath } from '../exec/runtimes.js';
import { entryName, NO_COMPANIONS } from './companions.js';
import { COUNTING_FLAGS, countingSettings, linkCounting } from './counting/native.js';
import { meaningOf } from './course-flags.js';
import type { BuildFolder } from './folder.js';
import { HEADER_NAME, headersDigest, headersNamedIn } from './headers.js';
import { type BuildOptions, type Compiled, CompileError, judgingFlagsOf, type Language } from './language.js';
import {
  ALLOW_NARROWING,
  AS_ON_X86,
  type CompilerNames,
  findCompiler,
  firstValueFlags,
  forcedHeaders,
  isGcc,
  isHarmlessNarrowing,
  judgeLikeFlags,
  standardsWith,
  withMissingHeaderNamed,
} from './native-compiler.js';
import { nativeRunners, warmRuntimeFor } from './native-runners.js';
import { largeStackFlags } from './platform.js';
import { codeOnly, hasWriteMode, localFiles, SLASH_SYNTAX } from './repair.js';
import { shellQuote, switchedOff } from './tools.js';
import { VISUAL_STUDIO } from './visual-studio.js';

interface Dialect extends CompilerNames {
  readonly file: string;
  /** The judge's standard first, then those to try for a file that it refuses. */
  readonly standards: readonly string[];
}

type Linked = Pick<Compiled, 'flags' | 'warm'>;

const OPTIMIZATION = {
  judged: ['-O2'],
  sanitized: ['-O0', '-g1', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'],
  checked: ['-O0', '-g1', '-fsanitize=address,undefined', '-fsanitize-recover=all'],
  helper: ['-O1'],
  edits: ['-O0'],
  // A trap needs no library, so this build is linked and kept warm as the judged one is.
  wide: [
    '-O2',
    '-fsanitize=signed-integer-overflow,shift,bounds,float-cast-overflow',
    '-fsanitize-undefined-trap-on-error',
    '-D_GLIBCXX_ASSERTIONS',
  ],
  filled: ['-O2'],
  counting: COUNTING_FLAGS,
};
/** These make glibc and macOS fill the memory that they hand out. glibc's cache of freed blocks would skip that. */
const FILLED_HEAP = { MALLOC_PERTURB_: '165', GLIBC_TUNABLES: 'glibc.malloc.tcache_count=0', MallocPreScribble: '1' };
/** glibc fills freed memory too, so a program that takes no raw memory is left with the usual heap. */
const RAW_ALLOCATION = /\b(malloc|realloc|aligned_alloc|new)\b/;
const heapSettings = (text: string, purpose: BuildOptions['purpose']): Record<string, string> =>
  purpose === 'filled' && RAW_ALLOCATION.test(codeOnly(text, SLASH_SYNTAX)) ? FILLED_HEAP : {};
/** Signs that a program wants its streams to be real files. */
const USES_FILES = /mmap|open|close|fstream|fstat|seek|rewind|pread|syscall|dup/;
const HEADER_AT_FAULT = /\bPCH\b|precompiled header|\.gch\b|internal compiler error/;
/** Older libraries brought these in with other headers, and old packages rely on that. */
const ONCE_IMPLIED = ['array', 'limits'].flatMap((header) => ['-include', header]);
const BESIDE = 'beside';
/** A global named `read` or `time` would take the place of the function that our runner or a sanitizer calls. */
const HIDE_NAMES = ['/bin/sh', '-c', "objcopy -w -L '!main' -L '[a-z]*' main.o hidden.o || exit 1"];
/** To save memory, a program may take the place of the C library's start-up code by defining one of these. */
const OWN_LIBC_START = /\b__libc_start_main\b/;
const OWN_ENTRY = /\b_start\s*[(:]/;
/** A C++ function that merely has the name `_start` is linked under another name, and clashes with nothing. */
const ENTRY_CLASH = /(multiple definition of|duplicate symbol:?) .?_start\b/;
const LIBRARIES = ['-lm', '-pthread'];
const SANITIZER_SETTINGS = {
  ASAN_OPTIONS: 'detect_leaks=0:handle_abort=1:hard_rss_limit_mb=2048:alloc_dealloc_mismatch=0:detect_odr_violation=0',
};

const UNNAMED_LINES = `${SANITIZER_SETTINGS.ASAN_OPTIONS}:symbolize=0`;

/** Finds out how this compiler can link. */
function runtimeFor(
  buildFolder: BuildFolder,
): Promise<{ folder: string; made: { isStatic: boolean; takesStackFlags: boolean } }> {
  const stack = largeStackFlags();
  return buildFolder.part(['linking', String(switchedOff('static')), ...stack], async (part) => {
    const cc = part.toolchain.command;
    part.write('probe.c', 'int main(void) { return 0; }\n');
    const link = (...words: string[]): Promise<boolean> => part.succeeds([...cc, 'probe.o', ...words, ...LIBRARIES]);
    await part.succeeds([...cc, '-x', 'c', '-c', 'probe.c', '-o', 'probe.o']);
    const isStatic = !switchedOff('static') && (await link('-static'));
    const takesStackFlags = stack.length > 0 && (await link(...stack));
    rmSync(path.join(part.folder, 'a.out'), { force: true });
    return { isStatic, takesStackFlags };
  });
}

const firstHeaderOf = (text: string): string => /^\s*#\s*include\s*[<"](.+?)[>"]/m.exec(text)?.[1] ?? '';

/** Flags that let GCC find a precompiled form of the file's first header, if that is a slow one. */
async function precompiled(
  text: string,
  buildFolder: BuildFolder,
  flags: string[],
  include: readonly string[],
): Promise<string[]> {
  const header = firstHeaderOf(text);
  const isSlow = header === 'bits/stdc++.h' || header === 'testlib.h';
  if (!isSlow || !isGcc(buildFolder.toolchain)) return [];
  // GCC uses a precompiled header only once, and looks beside it when a file includes the header again.
  const forwarding = `#include_next <${header}>\n`;
  const { folder, made } = await buildFolder.part(
    ['header', header, forwarding, ...flags, headersDigest(`#include <${header}>`, include)],
    (part) => {
      part.write(header, forwarding);
      part.write('all.h', `#include <${header}>\n`);
      const words = [...part.toolchain.command, ...flags, ...searchPath(include), '-x', 'c++-header', 'all.h'];
      return part.succeeds([...words, '-o', `${header}.gch`], { readable: include, cpuSeconds: 60 });
    },
  );
  return made ? [`-I${folder}`] : [];
}

const searchPath = (include: readonly string[]): string[] => include.map((folder) => `-I${folder}`);

const headerFlags = ({ include = [], companions = NO_COMPANIONS }: BuildOptions): string[] =>
  searchPath([...(companions.files.size > 0 ? [path.join(BESIDE, companions.home)] : []), ...include]);

/** Makes main.o as a course does: no flag of ours adds or hides a warning. Returns the flags that it took. */
async function compileAsCourse(
  file: string,
  course: readonly string[],
  buildFolder: BuildFolder,
  options: BuildOptions,
): Promise<string[]> {
  const { libraries } = meaningOf(course, file.endsWith('.c'));
  const flags = [...AS_ON_X86, ...course.filter((word) => !libraries.includes(word))];
  const source = [...headerFlags(options), '-idirafter', runtimePath(), file];
  await buildFolder
    .run([...buildFolder.toolchain.command, ...flags, ...source, '-c', '-o', 'main.o'], {
      readable: options.include ?? [],
    })
    .catch((error) => Promise.reject(withMissingHeaderNamed(error)));
  return flags;
}

async function compileNative(
  dialect: Dialect,
  text: string,
  buildFolder: BuildFolder,
  options: BuildOptions,
): Promise<Compiled> {
  const { purpose = 'judged', include = [], companions = NO_COMPANIONS, isLenient } = options;
  const file = entryName(dialect.file, companions);
  const { toolchain } = buildFolder;
  const cc = toolchain.command;
  const isC = file.endsWith('.c');
  const judging = judgingFlagsOf(options);
  const course = options.course && meaningOf(options.course, isC);
  const holdsOnlySource = !isLenient && purpose !== 'wide' && purpose !== 'edits';
  const usual = options.standard && !course ? [options.standard] : dialect.standards;
  const standards = standardsWith(course?.standard, usual, holdsOnlySource);
  const libraries = [...(course?.libraries ?? []), ...LIBRARIES];
  const whole = [text, ...companions.files.values()].join('\n');
  const replacesLibcStart = OWN_LIBC_START.test(codeOnly(whole, SLASH_SYNTAX));
  // -fwhole-program would drop start-up code, which nothing in the program calls.
  const isWholeProgram = isGcc(toolchain) && !replacesLibcStart && !OWN_ENTRY.test(whole);
  const flagsFor = (standard: string): string[] => [
    ...OPTIMIZATION[purpose],
    `-std=${standard}`,
    ...(course ? [] : ['-DONLINE_JUDGE', '-DBOJ']),
    ...judgeLikeFlags(toolchain, isC),
    ...(course?.flags ?? []),
    // With testlib's own setting, no points at all would exit as an accepted answer does.
    ...(purpose === 'helper' ? ['-DPC_BASE_EXIT_CODE=50', ...(isWholeProgram ? ['-fwhole-program'] : [])] : []),
  ];
  const headers = headerFlags(options);
  // GCC's -w would hide errors too, such as a constant that is narrowed in braces.
  const quiet = isLenient || isC || !isGcc(toolchain) ? ['-w'] : ['-Wno-unused-result'];
  // C would take a pointer to a wider integer for a pointer to a narrow one, and read half of it.
  const warnings = purpose === 'wide' && isC ? ['-Werror=incompatible-pointer-types'] : quiet;
  // These are no part of a precompiled header's flags, so `filled` shares the judged build's header.
  const firstValues =
    purpose === 'wide' || purpose === 'filled'
      ? firstValueFlags(toolchain, purpose === 'wide' ? 'zero' : 'pattern')
      : [];
  const prelude = purpose === 'wide' ? ['-include', runtimePath(isC ? 'wide.h' : 'wide.hpp')] : [];
  const source = [...warnings, ...firstValues, ...prelude, ...headers, '-idirafter', runtimePath(), file];
  const limits = { readable: include };
  const allowances: string[] = [];
  const compile = async (standard: string): Promise<string> => {
    const header = standard === standards[0] ? await precompiled(text, buildFolder, flagsFor(standard), include) : [];
    const compileWith = (extra: string[]): Promise<void> =>
      buildFolder.run([...cc, ...flagsFor(standard), ...extra, ...source, '-c', '-o', 'main.o'], limits);
    const forced = [...forcedHeaders(toolchain, isC), ...(isLenient && !isC ? ONCE_IMPLIED : [])];
    // GCC takes a precompiled header only before all other code.
    const beforePrelude = prelude.length > 0 ? ['-include', firstHeaderOf(text)] : [];
    await compileWith(header.length > 0 ? [...header, ...beforePrelude] : forced).catch((error) => {
      if (!(error instanceof CompileError)) throw error;
      // A precompiled header is too large to verify byte by byte, so it may be what is at fault.
      if (header.length > 0 && HEADER_AT_FAULT.test(error.message)) return compileWith(forced);
      if (!isHarmlessNarrowing(error, text)) throw error;
      allowances.push(ALLOW_NARROWING);
      return compileWith([...forced, ALLOW_NARROWING]);
    });
    return standard;
  };
  const compileOtherwise = async (error: unknown): Promise<string> => {
    if (!(error instanceof CompileError) || error.ranAway || /fatal error/.test(error.message))
      throw withMissingHeaderNamed(error);
    // An interrupted compiler has refused nothing, so its error goes on up.
    const accepts = (standard: string): Promise<boolean> =>
      buildFolder
        .run(
          [...cc, ...flagsFor(standard), ...forcedHeaders(toolchain, isC), ...allowances, '-fsyntax-only', ...source],
          limits,
        )
        .then(
          () => true,
          (refusal) => (refusal instanceof CompileError ? false : Promise.reject(refusal)),
        );
    for (let at = 1; at < standards.length; at += 2) {
      const accepted = (await Promise.all(standards.slice(at, at + 2).map(accepts))).indexOf(true);
      if (accepted >= 0) return compile(standards[at + accepted]);
    }
    throw error;
  };

  buildFolder.write(file, text);
  buildFolder.writeCompanions(companions, BESIDE);
  const compileAsJudge = async (): Promise<{ standard: string; flags: string[] }> => {
    const standard = await compile(standards[0]).catch(compileOtherwise);
    return { standard, flags: [...flagsFor(standard), ...firstValues, ...new Set(allowances)] };
  };
  const sanitized = purpose === 'sanitized' || purpose === 'checked';
  const [{ standard, flags: compiledWith }, runtime, warmRuntime] = await Promise.all([
    judging
      ? compileAsCourse(file, judging, buildFolder, options).then((flags) => ({ standard: standards[0], flags }))
      : compileAsJudge(),
    runtimeFor(buildFolder),
    // An edit is switched on in a constructor.
    warmRuntimeFor(buildFolder, sanitized ? 'sanitized' : purpose === 'edits' ? 'constructing' : 'plain'),
  ]);
  const { name: runner, words: withRuntime = [] } = warmRuntime ?? {};
  const stack = runtime.made.takesStackFlags ? largeStackFlags() : [];
  const link = (flags: string[], object: string, output: string, ...extra: string[]): string[] => [
    ...cc,
    ...flags,
    object,
    ...extra,
    '-o',
    output,
    ...libraries,
  ];
  const linkToCount = async (): Promise<Linked> => {
    const { isStatic } = runtime.made;
    const flags = [...stack, ...(isStatic ? ['-static'] : [])];
    await linkCounting(buildFolder, file, (...objects) => link(flags, 'main.o', 'warm', ...objects, ...withRuntime));
    return { flags: [...compiledWith, ...flags], warm: runner };
  };
  const linkAsUsual = async (): Promise<Linked> => {
    if (purpose === 'counting') return linkToCount();
    const flags = [...compiledWith, ...stack, ...(runtime.made.isStatic && !sanitized ? ['-static'] : [])];
    // The judged binary holds nothing of ours, so that undefined behaviour shows as it would on a judge.
    const hiding = buildFolder.succeeds(HIDE_NAMES).then((isHidden) => (isHidden ? 'hidden.o' : 'main.o'));
    const warming = hiding.then(
      (object) => runner !== undefined && buildFolder.succeeds(link(flags, object, 'warm', ...withRuntime)),
    );
    // What an unset variable holds depends on how the program was linked, so a course's is linked in its own way.
    const judged = judging ? [...compiledWith, ...stack] : flags;
    const linking = buildFolder.run(link(judged, sanitized ? await hiding : 'main.o', 'main'));
    // Neither linker may still be at work in the folder when another way is tried.
    await Promise.allSettled([linking, warming]);
    await linking;
    return { flags: judged, warm: (await warming) ? runner : undefined };
  };
  // No constructor runs in such a program, and the warm runners, the sanitizers and the switch of edits each need one.
  // It is not linked statically, since then the C library would be left with nothing to set it up.
  const linkWithOwnStart = async (...extra: string[]): Promise<Linked> => {
    if (sanitized || purpose === 'edits' || purpose === 'counting')
      throw new CompileError('The program has start-up code of its own.');
    const flags = [...compiledWith, ...stack, ...extra];
    await buildFolder.run(link(flags, 'main.o', 'main'));
    return { flags };
  };
  const { flags, warm } = await (replacesLibcStart ? linkWithOwnStart() : linkAsUsual()).catch((error) =>
    error instanceof CompileError && ENTRY_CLASH.test(error.message) && OWN_ENTRY.test(whole)
      ? linkWithOwnStart('-nostartfiles')
      : Promise.reject(error),
  );
  for (const object of ['main.o', 'hidden.o']) rmSync(path.join(buildFolder.folder, object), { force: true });
  const otherStandard = { code: 'standard', message: `built as ${standard}, since ${standards[0]} refuses it` };
  const settings = Object.entries(heapSettings(text, options.purpose)).map(([name, value]) => `${name}=${value} `);
  return {
    file,
    text,
    flags,
    adaptations: standard === standards[0] ? [] : [otherStandard],
    entry: purpose === 'counting' ? 'warm' : 'main',
    companionsAt: BESIDE,
    warm,
    shell: `${path.basename(cc[0])} ${[...cc.slice(1), ...flags, ...headers].map(shellQuote).join(' ')} ${file} -o main ${[...new Set([...(course?.libraries ?? []), '-lm'])].join(' ')} && ${settings.join('')}./main`,
  };
}

export const nativeLanguage = (dialect: Dialect): Omit<Language, 'id' | 'title' | 'extensions' | 'install'> => ({
  sanitizable: true,
  references: headersNamedIn,
  companionName: HEADER_NAME,
  repairs: [
    VISUAL_STUDIO,
    ...localFiles(
      SLASH_SYNTAX,
      /f(?:re)?open|[io]?fstream\s+\w+|\w+\.open/,
      (name, parts) => hasWriteMode(parts) || /^ofstream|out\w*\.open/.test(name) || /::out/.test(parts[1] ?? ''),
    ),
  ],
  crash: {
    what: /(Assertion .*failed|instance of '.+'|runtime error: .*|AddressSanitizer: [\w-]+)/,
    line: /main\.c(?:pp)?:(\d+)/,
    outOfMemory: /std::bad_alloc/,
  },
  allow: (base) => base,
  find: () => findCompiler(dialect),
  compile: (text, buildFolder, options) => compileNative(dialect, text, buildFolder, options),
  async compileAlone(text, flags, buildFolder, options) {
    const file = entryName(dialect.file, options.companions ?? NO_COMPANIONS);
    buildFolder.write(file, text);
    buildFolder.writeCompanions(options.companions, BESIDE);
    await compileAsCourse(file, flags, buildFolder, options);
  },
  launch({ flags, warm, text, entry }, folder, _toolchain, { megabytes }, { purpose }) {
    // The sanitizer reserves terabytes of addresses, and has a memory limit of its own.
    const sanitized = flags.includes(OPTIMIZATION.sanitized[2]);
    // Naming the lines of a report takes a third of a second, and only a fresh run's report is read.
    const setting = sanitized
      ? { environment: { ASAN_OPTIONS: UNNAMED_LINES, UBSAN_OPTIONS: 'halt_on_error=1' } }
      : { inMemory: !USES_FILES.test(text), dataMegabytes: 2 * megabytes + 1024 };
    return {
      command: [path.join(folder, entry)],
      warm: warm ? nativeRunners(folder, warm, setting) : [],
      ...(purpose === 'filled' && { environment: heapSettings(text, purpose) }),
      ...(purpose === 'counting' && { environment: countingSettings(folder) }),
      ...(sanitized && { environment: SANITIZER_SETTINGS, residentMegabytes: 2048 }),
      ...(flags.includes(OPTIMIZATION.checked[3]) && {
        environment: { ASAN_OPTIONS: `${UNNAMED_LINES}:halt_on_error=0` },
      }),
    };
  },
});

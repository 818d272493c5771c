// What C and C++ share.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { runtimePath } from '../exec/runtimes.js';
import { system } from '../exec/system/index.js';
import { hidingNames, runBinutil } from './binutils.js';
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
import { linkingFor, objectOf, type Target, targetOf } from './native-parts.js';
import { nativeRunners, warmRuntimeFor } from './native-runners.js';
import { BESIDE, NativeSources, searchPath } from './native-sources.js';
import { knownStandards, withCompilerBlamed } from './old-compilers.js';
import { requireRunnable } from './platform.js';
import { codeOnly, hasWriteMode, localFiles, SLASH_SYNTAX } from './repair.js';
import { VISUAL_STUDIO } from './visual-studio.js';

interface Dialect extends CompilerNames {
  readonly id: 'c' | 'cpp';
  readonly file: string;
  /** The judge's standard first, then those to try for a file that it refuses. */
  readonly standards: readonly string[];
}

type Linked = Pick<Compiled, 'flags' | 'warm'>;

const STOP_AT_REPORT = '-fno-sanitize-recover=all';
const OPTIMIZATION = {
  judged: ['-O2'],
  sanitized: ['-O0', '-g1', '-fsanitize=address,undefined', STOP_AT_REPORT],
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
/** With no sanitizers, the compiler's checks report through runtimes/undefined-behaviour.c. */
const OWN_CHECKS = [
  '-O0',
  '-fsanitize=signed-integer-overflow,shift,bounds,integer-divide-by-zero',
  '-D_GLIBCXX_ASSERTIONS',
];
/** glibc fills freed memory too, so a program that takes no raw memory is left with the usual heap. */
const RAW_ALLOCATION = /\b(malloc|realloc|aligned_alloc|new)\b/;
const heapSettings = (text: string, purpose: BuildOptions['purpose']): Record<string, string> =>
  purpose === 'filled' && RAW_ALLOCATION.test(codeOnly(text, SLASH_SYNTAX)) ? system.native.filledHeap : {};
/** Signs that a program wants its streams to be real files. */
const USES_FILES = /mmap|open|close|fstream|fstat|seek|rewind|pread|syscall|dup/;
/** MinGW's compiler may crash on one, and then says nothing. */
const HEADER_AT_FAULT = /\bPCH\b|_pch_|precompiled header|\.gch\b|internal compiler error|^$/;
/** Older libraries brought these in with other headers, and old packages rely on that. */
const ONCE_IMPLIED = ['array', 'limits'].flatMap((header) => ['-include', header]);
/** To save memory, a program may take the place of the C library's start-up code by defining one of these. */
const OWN_LIBC_START = /\b__libc_start_main\b/;
const OWN_ENTRY = /\b_start\s*[(:]/;
/** A C++ function that merely has the name `_start` is linked under another name, and clashes with nothing. */
const ENTRY_CLASH = /(multiple definition of|duplicate symbol:?) .?_start\b/;
const SANITIZER_SETTINGS = {
  ASAN_OPTIONS: 'detect_leaks=0:handle_abort=1:hard_rss_limit_mb=2048:alloc_dealloc_mismatch=0:detect_odr_violation=0',
};

const UNNAMED_LINES = `${SANITIZER_SETTINGS.ASAN_OPTIONS}:symbolize=0`;

const DEFINES_FIRST = /^(?:(?!#\s*include)[\s\S])*#\s*define/;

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

/** Makes main.o as a course does: no flag of ours adds or hides a warning. Returns the flags that it took. */
async function compileAsCourse(
  sources: NativeSources,
  course: readonly string[],
  buildFolder: BuildFolder,
  { include = [] }: BuildOptions,
  target: Target,
): Promise<string[]> {
  const { libraries } = meaningOf(course, sources.file.endsWith('.c'));
  const flags = [
    ...AS_ON_X86,
    ...target.flags,
    ...course.filter((word) => !libraries.includes(word)),
    // C89 has no long long, which the built copy may now have in the place of long.
    ...(sources.isRespelled ? ['-Wno-long-long'] : []),
  ];
  const command = (): string[] => [
    ...buildFolder.toolchain.command,
    ...flags,
    ...sources.headerFlags(),
    ...sources.addedFlags,
    ...['-idirafter', runtimePath(), sources.file, '-c', '-o', 'main.o'],
  ];
  const limits = { readable: include };
  await sources
    .mending(() => buildFolder.run(command(), limits))
    .catch(async (error) => {
      throw withMissingHeaderNamed(await sources.blame(error, () => buildFolder.succeeds(command(), limits)));
    });
  return flags;
}

function blamingLibrary(error: unknown): never {
  throw error instanceof CompileError
    ? new UserError(`this compiler cannot build a file of banrye's own:\n${error.message}`)
    : error;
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
  const target = await targetOf(buildFolder);
  const usual = options.standard && !course ? [options.standard] : knownStandards(dialect.standards, target.gccMajor);
  const standards = standardsWith(course?.standard, usual, holdsOnlySource);
  const whole = [text, ...companions.files.values()].join('\n');
  requireRunnable(dialect.id, whole);
  const { suffix, library, hasSanitizers } = system.native;
  const libraries = [...(course?.libraries ?? []), ...system.native.libraries(whole)];
  const isChecked = purpose === 'sanitized' || purpose === 'checked';
  const hasOwnChecks = isChecked && !hasSanitizers;
  const sanitized = isChecked && hasSanitizers;
  const replacesLibcStart = OWN_LIBC_START.test(codeOnly(whole, SLASH_SYNTAX));
  // -fwhole-program would drop start-up code, which nothing in the program calls.
  const isWholeProgram = isGcc(toolchain) && !replacesLibcStart && !OWN_ENTRY.test(whole);
  const flagsFor = (standard: string): string[] => [
    ...(hasOwnChecks ? [...OWN_CHECKS, ...(purpose === 'sanitized' ? [STOP_AT_REPORT] : [])] : OPTIMIZATION[purpose]),
    `-std=${standard}`,
    ...(course ? [] : ['-DONLINE_JUDGE', '-DBOJ']),
    ...judgeLikeFlags(toolchain, isC),
    ...target.flags,
    ...(course?.flags ?? []),
    // With testlib's own setting, no points at all would exit as an accepted answer does.
    ...(purpose === 'helper' ? ['-DPC_BASE_EXIT_CODE=50', ...(isWholeProgram ? ['-fwhole-program'] : [])] : []),
  ];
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
  const sources = new NativeSources(file, text, buildFolder, options, target);
  const source = (): string[] => [
    ...warnings,
    ...firstValues,
    ...prelude,
    ...sources.headerFlags(),
    ...sources.addedFlags,
    ...['-idirafter', runtimePath(), file],
  ];
  const limits = { readable: include };
  const allowances: string[] = [];
  const compile = async (standard: string): Promise<string> => {
    // A header of ours makes the first header come before the macros that are meant for it.
    const mayPrecompile = standard === standards[0] && !(sources.hasForcedHeader && DEFINES_FIRST.test(text));
    const header = mayPrecompile ? await precompiled(text, buildFolder, flagsFor(standard), include) : [];
    const compileWith = (extra: string[]): Promise<void> =>
      buildFolder.run([...cc, ...flagsFor(standard), ...extra, ...source(), '-c', '-o', 'main.o'], limits);
    const forced = [...forcedHeaders(toolchain, isC), ...(isLenient && !isC ? ONCE_IMPLIED : [])];
    // GCC takes a precompiled header only before all other code.
    const beforePrelude = prelude.length > 0 || sources.hasForcedHeader ? ['-include', firstHeaderOf(text)] : [];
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
  // An interrupted compiler has refused nothing, so its error goes on up.
  const accepts = (standard: string): Promise<boolean> =>
    buildFolder
      .run(
        [...cc, ...flagsFor(standard), ...forcedHeaders(toolchain, isC), ...allowances, '-fsyntax-only', ...source()],
        limits,
      )
      .then(
        () => true,
        (refusal) => (refusal instanceof CompileError ? false : Promise.reject(refusal)),
      );
  const compileOtherwise = async (error: unknown): Promise<string> => {
    const mayBeStandard = error instanceof CompileError && !error.ranAway && !/fatal error/.test(error.message);
    for (let at = 1; mayBeStandard && at < standards.length; at += 2) {
      const accepted = (await Promise.all(standards.slice(at, at + 2).map(accepts))).indexOf(true);
      if (accepted >= 0) return compile(standards[at + accepted]);
    }
    // A copy that does not compile is only left out.
    const isShown = purpose === 'judged' || purpose === 'helper';
    throw withMissingHeaderNamed(await sources.blame(error, async () => isShown && accepts(standards[0])));
  };
  const compileAsJudge = async (): Promise<{ standard: string; flags: string[] }> => {
    const standard = await sources.mending(() => compile(standards[0])).catch(compileOtherwise);
    return { standard, flags: [...flagsFor(standard), ...firstValues, ...new Set(allowances)] };
  };
  const ownSources = [
    ...(library ? [path.join(library.folder, 'library.c')] : []),
    ...(hasOwnChecks ? [runtimePath('undefined-behaviour.c')] : []),
  ];
  const [{ standard, flags: compiledWith }, linking, warmRuntime, ownObjects] = await Promise.all([
    (judging
      ? compileAsCourse(sources, judging, buildFolder, options, target).then((flags) => ({
          standard: standards[0],
          flags,
        }))
      : compileAsJudge()
    ).catch((error) =>
      Promise.reject(withCompilerBlamed(error, { source: text, isC }, target, system.shell.install[dialect.id])),
    ),
    linkingFor(buildFolder, target),
    // An edit is switched on in a constructor.
    warmRuntimeFor(buildFolder, sanitized ? 'sanitized' : purpose === 'edits' ? 'constructing' : 'plain'),
    Promise.all(ownSources.map((each) => objectOf(buildFolder, each, target).catch(blamingLibrary))),
  ]);
  const { name: runner, words: withRuntime = [] } = warmRuntime ?? {};
  const link = (flags: string[], object: string, output: string, ...extra: string[]): string[] => [
    ...cc,
    // This flag would ask for the sanitizer's library.
    ...flags.filter((flag) => !hasOwnChecks || !flag.startsWith('-fsanitize')),
    object,
    ...extra,
    ...ownObjects,
    ...(library?.linkFlags ?? []),
    '-o',
    output + suffix,
    ...libraries,
  ];
  const usualLinking = [...new Set([...linking.flags, ...(linking.isStatic && !sanitized ? ['-static'] : [])])];
  const linkToCount = async (): Promise<Linked> => {
    await linkCounting(buildFolder, file, target, (...objects) =>
      link(usualLinking, 'main.o', 'warm', ...objects, ...withRuntime),
    );
    return { flags: [...compiledWith, ...usualLinking], warm: runner };
  };
  const linkAsUsual = async (): Promise<Linked> => {
    if (purpose === 'counting') return linkToCount();
    const flags = [...compiledWith, ...usualLinking];
    // The judged binary holds no runner, so that undefined behaviour shows as it would on a judge.
    const hiding = runBinutil(buildFolder, [...hidingNames(target), 'main.o', 'hidden.o']).then((printed) =>
      printed === undefined ? 'main.o' : 'hidden.o',
    );
    const warming = hiding.then(
      (object) => runner !== undefined && buildFolder.succeeds(link(flags, object, 'warm', ...withRuntime)),
    );
    // What an unset variable holds depends on how the program was linked, so a course's is linked in its own way.
    const judged = judging ? [...compiledWith, ...linking.flags] : flags;
    const judgedLink = buildFolder.run(link(judged, sanitized || library ? await hiding : 'main.o', 'main'));
    // Neither linker may still be at work in the folder when another way is tried.
    await Promise.allSettled([judgedLink, warming]);
    await judgedLink;
    return { flags: judged, warm: (await warming) ? runner : undefined };
  };
  // No constructor runs in such a program, and the warm runners, the sanitizers and the switch of edits each need one.
  // It is not linked statically, since then the C library would be left with nothing to set it up.
  const linkWithOwnStart = async (...extra: string[]): Promise<Linked> => {
    if (sanitized || purpose === 'edits' || purpose === 'counting')
      throw new CompileError('The program has start-up code of its own.');
    const flags = [...compiledWith, ...linking.flags, ...extra];
    await buildFolder.run(link(flags, 'main.o', 'main'));
    return { flags };
  };
  const { flags, warm } = await (replacesLibcStart ? linkWithOwnStart() : linkAsUsual()).catch((error) =>
    error instanceof CompileError && ENTRY_CLASH.test(error.message) && OWN_ENTRY.test(whole)
      ? linkWithOwnStart('-nostartfiles')
      : sources.blame(error, async () => false).then((shown) => Promise.reject(shown)),
  );
  buildFolder.discard('main.o', 'hidden.o');
  const otherStandard = { code: 'standard', message: `built as ${standard}, since ${standards[0]} refuses it` };
  const withLibrary = library?.neededBy.test(`${sources.text}\n${whole}`)
    ? [...sources.addedFlags, ownSources[0], ...library.linkFlags]
    : [];
  const words = [
    ...[path.basename(cc[0]), ...cc.slice(1), ...flags, ...sources.headerFlags(include)],
    // A trap needs no library to report it.
    ...(hasOwnChecks ? ['-fsanitize-undefined-trap-on-error'] : []),
    ...[file, ...withLibrary, '-o', 'main', ...new Set([...(course?.libraries ?? []), '-lm'])],
  ];
  return {
    file,
    text: sources.text,
    ...(sources.isRespelled && { given: text }),
    flags,
    adaptations: [...(standard === standards[0] ? [] : [otherStandard]), ...sources.adaptations],
    entry: (purpose === 'counting' ? 'warm' : 'main') + suffix,
    companionsAt: BESIDE,
    warm,
    shell: system.shell.line([{ words }, { words: ['./main'], environment: heapSettings(text, options.purpose) }]),
  };
}

export const nativeLanguage = (dialect: Dialect): Omit<Language, 'title' | 'extensions'> => ({
  id: dialect.id,
  install: system.shell.install[dialect.id],
  notice: system.native.notice,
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
    // The assertions of macOS and Windows name their line after a comma.
    what: /(Assertion .*failed|instance of '.+'|runtime error: .*|AddressSanitizer: [\w-]+)/,
    line: /main\.c(?:pp)?(?::|, [Ll]ine )(\d+)/,
    outOfMemory: /std::bad_alloc/,
  },
  allow: (base) => base,
  find: () => findCompiler(dialect),
  compile: (text, buildFolder, options) => compileNative(dialect, text, buildFolder, options),
  async compileAlone(text, flags, buildFolder, options) {
    const file = entryName(dialect.file, options.companions ?? NO_COMPANIONS);
    const target = await targetOf(buildFolder);
    await compileAsCourse(
      new NativeSources(file, text, buildFolder, options, target),
      flags,
      buildFolder,
      options,
      target,
    );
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
      environment: {
        ...system.native.environment,
        ...heapSettings(text, purpose),
        ...(purpose === 'counting' && countingSettings(folder)),
      },
      ...(sanitized && { environment: SANITIZER_SETTINGS, residentMegabytes: 2048 }),
      ...(flags.includes(OPTIMIZATION.checked[3]) && {
        environment: { ASAN_OPTIONS: `${UNNAMED_LINES}:halt_on_error=0` },
      }),
    };
  },
});

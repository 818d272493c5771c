import { totalmem } from 'node:os';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { digest } from '../bundle.js';
import type { Allowance, Host, Program } from '../exec/program.js';
import { system } from '../exec/system/index.js';
import { folderDigest } from './cache.js';
import { modulesOf } from './companions.js';
import { CORES } from './cores.js';
import { blamingFlags } from './course-flags.js';
import { withDriver } from './drivers/index.js';
import { BuildFolder } from './folder.js';
import { headersDigest } from './headers.js';
import {
  type BuildOptions,
  type Compiled,
  CompileError,
  judgingFlagsOf,
  type Language,
  type Toolchain,
  UnfitToolchain,
} from './language.js';
import { toolchainOf } from './languages/index.js';
import { withLackNamed } from './platform.js';

export class MissingToolchain extends UserError {
  constructor(language: Language, message = `no ${language.title} toolchain was found: ${language.install}`) {
    super(message);
  }
}

/** A program that a judge may accept gets no verdict, as if there were no toolchain. A copy is simply left out. */
function withoutVerdict(error: unknown, language: Language, { purpose }: BuildOptions): unknown {
  const named = withLackNamed(error);
  if (!(named instanceof UnfitToolchain) || (purpose && purpose !== 'helper')) return error;
  const said = /^(?!collect2).*\berror\b.*/m.exec(named.message)?.[0];
  const message = `the ${language.title} program cannot be built here as a judge would build it. ${named.reason}`;
  return new MissingToolchain(language, said ? `${message}\n${said}` : message);
}

export interface Order {
  readonly host: Host;
  readonly language: Language;
  /** What the program itself is allowed. */
  readonly allowance: Allowance;
  readonly outputBytes?: number;
  readonly options?: BuildOptions;
  /** What its judge gives it besides its input. Only a fresh process gets those. */
  readonly given?: Pick<Program, 'arguments' | 'files'>;
  /** Gives up a sanitized build that is still waiting for a core. */
  readonly signal?: AbortSignal;
}

export interface Build {
  readonly program: Program;
  /** The text that was built, without the driver that `compiled.text` may have. */
  readonly source: string;
  /** The names in `source` that its driver calls. A whole program has none. */
  readonly called: readonly string[];
  readonly compiled: Compiled;
  readonly toolchain: Toolchain;
}

/** A runtime will not start with a stack or a heap beyond the machine's memory, which no program can use anyway. */
const MOST_MEGABYTES = Math.max(4096, Math.floor((0.9 * totalmem()) / 2 ** 20));

const RECIPE_FOLDERS = [
  'harness/build',
  'harness/build/counting',
  'harness/build/drivers',
  'harness/build/languages',
  'harness/build/respelling',
  'harness/exec/runtimes',
  'harness/exec/runtimes/as-linux',
  'harness/exec/runtimes/as-linux/include/sys',
  'harness/exec/runtimes/bits',
  'harness/exec/runtimes/copies',
  'harness/exec/runtimes/counting',
  'harness/exec/runtimes/counting/include/bits',
  'harness/exec/runtimes/windows',
  ...['linux', 'macos', 'posix', 'windows'].map((name) => `harness/exec/system/${name}`),
];

/** Builds a source as it is, with a driver if it is a function, or takes the build from the cache. */
export function build(source: string, order: Order): Promise<Build> {
  const { options } = order;
  // A search begins without the sanitizers.
  if (options?.purpose === 'sanitized') return buildExactly(source, order);
  if (!options?.isLenient || options.purpose || options.course)
    return CORES.buildNow(() => buildExactly(source, order));
  // A right solution is often a candidate too, and one build serves both unless a judge would refuse the source.
  return build(source, { ...order, options: { ...options, isLenient: undefined } }).catch((error) =>
    error instanceof CompileError && !error.ranAway ? buildExactly(source, order) : Promise.reject(error),
  );
}

/** A function that needs a judge's own types or imports compiles only with its driver, so no flag is held against it. */
async function vetFunction(
  source: string,
  { compileAlone }: Language,
  buildFolder: BuildFolder,
  options: BuildOptions,
): Promise<void> {
  const flags = judgingFlagsOf(options);
  if (!flags || !compileAlone) return;
  await compileAlone(source, flags, buildFolder, options)
    .catch(blamingFlags)
    .catch((refusal) =>
      compileAlone(source, [], buildFolder, options).then(
        () => Promise.reject(refusal),
        () => (refusal instanceof CompileError ? undefined : Promise.reject(refusal)),
      ),
    );
}

async function buildExactly(source: string, order: Order): Promise<Build> {
  const { host, language, options = {} } = order;
  const allowance = { ...order.allowance, megabytes: Math.min(order.allowance.megabytes, MOST_MEGABYTES) };
  const toolchain = await toolchainOf(language);
  if (!toolchain) throw new MissingToolchain(language);
  const { signature, schemaOf } = options;
  const driven = signature && withDriver(schemaOf ?? source, language, signature, schemaOf && source);
  const text = driven?.text ?? source;
  const companions = [...(options.companions?.files ?? [])];
  const settings = [
    options.purpose ?? '',
    String(options.isLenient),
    options.standard ?? '',
    options.rewrite ?? '',
    JSON.stringify(options.course ?? null),
    headersDigest([text, ...companions.map(([, bytes]) => bytes)].join('\n'), [
      ...(options.include ?? []),
      ...(toolchain.searchPath ?? []),
    ]),
    digest(...companions.flat()),
    process.env.BANRYE_WITHOUT ?? '',
    // Its flags name the place of banrye's own files.
    system.native.library?.folder ?? '',
  ];
  const key = [RECIPE_FOLDERS.map(folderDigest).join(), language.id, ...settings, text];
  const compile = async (buildFolder: BuildFolder): Promise<Compiled> => {
    if (driven) await vetFunction(source, language, buildFolder, options);
    // The course's flags judge a function, and not our driver.
    const own = driven && options.course ? { ...options, isLenient: true } : options;
    const compileText = (each: string): Promise<Compiled> =>
      language.compile(each, buildFolder, own).catch(options.course && blamingFlags);
    await driven?.prepare?.(source, buildFolder, compileText);
    const made = await compileText(text).catch((error) => Promise.reject(withoutVerdict(error, language, options)));
    // The judges of functions start no class by its name, and a `long` may be the driver's own.
    const adaptations = made.adaptations.filter(({ code }) => code !== 'class-name' && code !== 'long');
    return driven ? { ...made, adaptations } : made;
  };
  const {
    folder,
    builtIn,
    stamps,
    made: compiled,
  } = await BuildFolder.cached(host, toolchain, 'builds', key, (buildFolder) =>
    options.purpose === 'sanitized'
      ? CORES.buildWhenFree(() => compile(buildFolder), order.signal)
      : compile(buildFolder),
  );
  // A driver works with every warm runner, so only the source decides which ones are tried.
  const launch = language.launch(
    driven ? { ...compiled, text: source } : compiled,
    folder,
    toolchain,
    allowance,
    options,
  );
  const program: Program = {
    warm: [],
    residentMegabytes: allowance.megabytes,
    ...launch,
    ...(order.given && { ...order.given, warm: [] }),
    readable: [...toolchain.roots, ...(launch.readable ?? [])],
    outputBytes: order.outputBytes ?? LIMITS.outputBytes,
    folder,
    builtIn,
    stamps,
    allowance,
    crash: {
      ...language.crash,
      modules: [...modulesOf(options.companions).keys()],
      lastLine: driven ? source.split('\n').length : undefined,
    },
  };
  const built = driven ? source : (compiled.given ?? compiled.text);
  return { program, source: built, called: driven?.called ?? [], compiled, toolchain };
}

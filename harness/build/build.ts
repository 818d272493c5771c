import { totalmem } from 'node:os';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { digest } from '../bundle.js';
import type { Allowance, Host, Program } from '../exec/program.js';
import { folderDigest } from './cache.js';
import { BuildFolder } from './folder.js';
import { headersDigest } from './headers.js';
import type { BuildOptions, Compiled, Language, Toolchain } from './language.js';
import { toolchainOf } from './languages/index.js';

export class MissingToolchain extends UserError {
  constructor(language: Language) {
    super(`no ${language.title} toolchain was found: ${language.install}`);
  }
}

export interface Order {
  readonly host: Host;
  readonly language: Language;
  /** What the program itself is allowed. */
  readonly allowance: Allowance;
  readonly outputBytes?: number;
  readonly options?: BuildOptions;
}

export interface Build {
  readonly program: Program;
  readonly compiled: Compiled;
  readonly toolchain: Toolchain;
}

/** A runtime will not start with a stack or a heap beyond the machine's memory, which no program can use anyway. */
const MOST_MEGABYTES = Math.max(4096, Math.floor((0.9 * totalmem()) / 2 ** 20));

let recipes: string | undefined;

/** Builds a source as it is, or takes the build from the cache. */
export async function build(text: string, order: Order): Promise<Build> {
  const { host, language, options = {} } = order;
  const allowance = { ...order.allowance, megabytes: Math.min(order.allowance.megabytes, MOST_MEGABYTES) };
  const toolchain = await toolchainOf(language);
  if (!toolchain) throw new MissingToolchain(language);
  recipes ??= ['harness/build', 'harness/build/languages', 'harness/exec/runtimes'].map(folderDigest).join();
  const companions = [...(options.companions?.files ?? [])];
  const settings = [
    options.purpose ?? '',
    String(options.isLenient),
    options.standard ?? '',
    headersDigest([text, ...companions.map(([, bytes]) => bytes)].join('\n'), [
      ...(options.include ?? []),
      ...(toolchain.searchPath ?? []),
    ]),
    digest(...companions.flat()),
    process.env.BANRYE_WITHOUT ?? '',
  ];
  const key = [recipes, language.id, ...settings, text];
  const compile = (buildFolder: BuildFolder): Promise<Compiled> => language.compile(text, buildFolder, options);
  const { folder, builtIn, stamps, made: compiled } = await BuildFolder.cached(host, toolchain, 'builds', key, compile);
  const launch = language.launch(compiled, folder, toolchain, allowance, options);
  const program: Program = {
    warm: [],
    residentMegabytes: allowance.megabytes,
    ...launch,
    readable: [...toolchain.roots, ...(launch.readable ?? [])],
    outputBytes: order.outputBytes ?? LIMITS.outputBytes,
    folder,
    builtIn,
    stamps,
    allowance,
    crash: language.crash,
  };
  return { program, compiled, toolchain };
}

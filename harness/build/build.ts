import { UserError } from '../base/errors.js';
import type { Allowance, Host, Program } from '../exec/program.js';
import { cached, folderDigest } from './cache.js';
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
  readonly options?: BuildOptions;
}

export interface Build {
  readonly program: Program;
  readonly compiled: Compiled;
  readonly toolchain: Toolchain;
}

let recipes: string | undefined;

/** Builds a source as it is, or takes the build from the cache. */
export async function build(text: string, { host, language, allowance, options = {} }: Order): Promise<Build> {
  const toolchain = await toolchainOf(language);
  if (!toolchain) throw new MissingToolchain(language);
  recipes ??= ['harness/build', 'harness/build/languages', 'harness/exec/runtimes'].map(folderDigest).join();
  const settings = [
    options.purpose ?? '',
    headersDigest(text, options.include ?? []),
    process.env.BANRYE_WITHOUT ?? '',
  ];
  const key = [recipes, language.id, ...toolchain.command, toolchain.version, ...settings, text];
  const { folder, made: compiled } = await cached('builds', key, (draft) =>
    language.compile(text, new BuildFolder(host, toolchain, draft), options),
  );
  const launch = language.launch(compiled, folder, toolchain, allowance);
  const program: Program = {
    warm: [],
    residentMegabytes: allowance.megabytes,
    ...launch,
    readable: [...toolchain.roots, ...(launch.readable ?? [])],
    folder,
    allowance,
    crash: language.crash,
  };
  return { program, compiled, toolchain };
}

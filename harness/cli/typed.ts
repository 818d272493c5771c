// Where the user typed the command, and what became of its words on the way.

import path from 'node:path';
import type { Command } from 'commander';
import { system } from '../exec/system/index.js';

const { INIT_CWD, npm_lifecycle_script: script = '', npm_package_json: manifest = '' } = process.env;
/** Settings that npm has itself, and so may take from its own files. */
const NPM_SETTINGS = ['--include', '--force'];

/** `npm run` moves to the package's folder first. Its variables also reach nested commands, which it has not moved. */
export const isNpmScript: boolean =
  /banrye/.test(script) && path.dirname(manifest) === process.cwd() && process.env.npm_command !== 'exec';

/** The folder of the user's shell. */
export const HERE: string = system.files.spelled((isNpmScript && INIT_CWD) || process.cwd());

/** From the command's name on. Throws `UserError` if the shell has garbled the words. */
export const typedWords = (): string[] => system.shell.meant(process.argv.slice(2), HERE);

/** A flag that npm took for a setting of its own, since no `--` came before it. */
export function flagKeptByNpm({ options }: Command): string | undefined {
  const given = process.argv.map((word) => word.split('=')[0]);
  const isSetting = (flag: string): boolean =>
    process.env[`npm_config_${flag.replace(/^--(no-)?/, '').replaceAll('-', '_')}`] !== undefined;
  return (isNpmScript ? options : [])
    .map(({ long = '' }) => long)
    .find((flag) => isSetting(flag) && !given.includes(flag) && !NPM_SETTINGS.includes(flag));
}

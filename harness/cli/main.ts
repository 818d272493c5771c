// The only place that prints a result or exits.

import { CommanderError } from 'commander';
import { codeOf, messageOf, UserError } from '../base/errors.js';
import { visible } from '../base/text.js';
import { system } from '../exec/system/index.js';
import { commandLine } from './commands.js';
import { type CommandResult, EXIT } from './invocation.js';
import { typedWords } from './typed.js';

function resultOfError(error: unknown): CommandResult {
  const unusable = (message: string): CommandResult => ({ status: EXIT.unusable, error: message, json: {}, lines: [] });
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return { status: EXIT.ok, json: {}, lines: [] };
    return unusable(
      error.code === 'commander.help' ? 'give a command' : error.message.replace(/^error: /, '').replaceAll('\n', ' '),
    );
  }
  if (error instanceof UserError) return unusable(error.message);
  if (codeOf(error) === 'ENOSPC')
    return unusable(`the disk is full. What was saved before is intact. (${messageOf(error)})`);
  if (error instanceof Error && 'syscall' in error) return unusable(error.message);
  return unusable(`this is a fault in banrye; please report it.\n${error instanceof Error ? error.stack : error}`);
}

const write = (stream: NodeJS.WriteStream, text: string): Promise<unknown> =>
  new Promise((resolve) => stream.write(text, resolve));

// A closed terminal or pipe must not stop a run from saving its state.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const words = process.argv.slice(2);
const wantsJson = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined).includes('--json');
// Users' generators and oracles are loaded here too, and may print.
console.log = console.error;

async function main(): Promise<never> {
  const { status, json, lines, error } = await new Promise<CommandResult>((resolve) => {
    const parse = async (): Promise<unknown> => commandLine(resolve).parseAsync(typedWords(), { from: 'user' });
    parse().catch((thrown) => resolve(resultOfError(thrown)));
  });
  const value = { ...(error !== undefined && { error }), ...json };
  const { decodable, legible } = system.desktop;
  const printed = wantsJson && Object.keys(value).length > 0 ? [decodable(JSON.stringify(value))] : lines.map(legible);
  await write(process.stdout, printed.map((line) => `${line}\n`).join(''));
  if (error !== undefined) await write(process.stderr, `banrye: ${visible(error)}\n`);
  process.exit(status);
}

void main();

// The tools that read and change objects. A build can do without them.

import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { CompilerFacts } from '../exec/system/native.js';
import type { BuildFolder } from './folder.js';
import { findTool } from './tools.js';

const tools = new Map<string, Promise<string | undefined>>();

/** What the tool prints, or undefined if it is missing or fails. That of the compiler's own folder goes first. */
export async function runBinutil(
  buildFolder: BuildFolder,
  [name, ...words]: readonly string[],
): Promise<string | undefined> {
  const beside = path.join(path.dirname(buildFolder.toolchain.command[0]), name);
  if (!tools.has(beside)) tools.set(beside, findTool(beside, name));
  const tool = await tools.get(beside);
  const readable = tool ? [tool, realpathSync(tool)].map((file) => path.dirname(file)) : [];
  return tool && buildFolder.printedBy([tool, ...words], { readable });
}

/** A 32-bit compiler for Windows puts an underscore before each name of C. */
export const symbolOf = (name: string, { pointerBits }: CompilerFacts): string =>
  pointerBits === 32 ? `_${name}` : name;

/** A global named `read` or `time` would take the place of the function that a runtime of ours, or a sanitizer, calls. */
export const hidingNames = (compiler: CompilerFacts): string[] => [
  'objcopy',
  '-w',
  ...['-L', `!${symbolOf('main', compiler)}`],
  ...['-L', symbolOf('[a-z]*', compiler)],
];

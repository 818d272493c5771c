// MinGW's programs take their arguments in the system's code page, or some of them in UTF-8 and the rest not. So a
// path with other letters than ASCII, such as that of a user with a Korean name, may name nothing.

import path from 'node:path';
import type { ToolCall } from '../native.js';
import { variable, windowsFolder } from './variable.js';

const { join, relative } = path.win32;

/** rustc finds Visual Studio's linker by these. */
const INHERITED = ['ProgramFiles', 'ProgramFiles(x86)', 'ProgramData', 'VCINSTALLDIR', 'LIB'];

const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);

/** The folders of a build, the cache and banrye itself usually share the part of their paths that has the user's name. */
function inAscii(word: string, folder: string): string {
  const [, flag, whole] = /^(-I|-isystem|)([A-Za-z]:[\\/].*)$/.exec(word) ?? [];
  const near = whole && !isAscii(whole) ? relative(folder, whole) || '.' : undefined;
  return near && isAscii(near) ? flag + near : word;
}

export function toolCall([tool, ...words]: readonly string[], folder: string): ToolCall {
  // GCC makes the path of its temporary folder whole. Every user may write in that of Windows.
  const temporary = isAscii(folder) ? folder : join(windowsFolder(), 'Temp');
  const inherited = INHERITED.flatMap((name) => (variable(name) ? [[name, variable(name)]] : []));
  return {
    command: [tool, ...words.map((word) => inAscii(word, folder))],
    environment: { ...Object.fromEntries(inherited), TEMP: temporary, TMP: temporary },
  };
}

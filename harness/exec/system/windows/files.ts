import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '../../../base/errors.js';
import { isFile } from '../../../base/files.js';
import type { Files } from '../files.js';
import { variable } from './variable.js';

/** PATHEXT also lists scripts such as `.js`, which only a shell can start. */
const EXTENSIONS = ['.com', '.exe', '.bat', '.cmd'];
const DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))/i;

/** The Store's programs stand on the PATH as aliases, which can be started but not opened. */
function isProgram(file: string): boolean {
  try {
    return !fs.lstatSync(file).isDirectory();
  } catch (error) {
    return codeOf(error) === 'EACCES' && /\\WindowsApps\\/i.test(file);
  }
}

/** Windows itself would look in the working folder first, which may hold a student's files. */
async function findTool(name: string): Promise<string | undefined> {
  const folders = (variable('PATH') ?? '').replaceAll('"', '').split(path.delimiter).filter(path.isAbsolute);
  const stems = name === path.basename(name) ? folders.map((folder) => path.join(folder, name)) : [path.resolve(name)];
  const extensions = EXTENSIONS.includes(path.extname(name).toLowerCase()) ? [''] : EXTENSIONS;
  return stems.flatMap((stem) => extensions.map((extension) => stem + extension)).find(isProgram);
}

function spelled(place: string): string {
  const folder = path.dirname(place);
  if (folder === place) return place.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const name = path.basename(place);
  let listed = name;
  try {
    listed = path.basename(fs.realpathSync.native(place));
  } catch {
    // It does not exist yet.
  }
  return path.join(spelled(folder), listed.toLowerCase() === name.toLowerCase() ? listed : name);
}

/** Few users may make a symbolic link. For a folder, a file that holds the target stands in, as git writes it. */
function link(target: string, place: string): void {
  const file = path.resolve(path.dirname(place), target);
  if (isFile(file)) fs.linkSync(file, place);
  else fs.writeFileSync(place, target);
}

export const windowsFiles: Files = {
  findTool,
  spelled,
  allowedName: (name) => name.replace(/[<>:"/\\|?*\p{Cc}]|[. ]$/gu, '_').replace(DEVICE, '$1_'),
  link,
};

// Links within a package. Git on Windows, and many downloads, make of a link a small file that holds its target's path.

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

const MOST = { bytes: 1024, links: 20 };
const RELATIVE_PATH = /^(?:\.\.?\/)*(?:[\w.-]+\/)*\w[\w.-]*\/?$/;
const OWN_LINK = '\0link to ';

/** The text of a file that stands for `target`, which has the same extension. A user of Windows may not make a real link. */
export const linkTo = (target: string): string => OWN_LINK + target;

/** A link ends in no newline and has its target's extension, so the text of a test is not taken for one. */
function targetWrittenIn(file: string): string | undefined {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MOST.bytes) return undefined;
  const text = readFileSync(file, 'utf8');
  if (path.extname(text) !== path.extname(file)) return undefined;
  if (text.startsWith(OWN_LINK)) return text.slice(OWN_LINK.length);
  if (!RELATIVE_PATH.test(text)) return undefined;
  const target = path.resolve(path.dirname(file), text);
  return text.startsWith('../') || (target !== file && existsSync(target)) ? target : undefined;
}

/** The file or folder that an entry stands for. Undefined for a link that leads nowhere. */
export function followed(entry: string): string | undefined {
  let place = entry;
  for (let links = 0; links < MOST.links && existsSync(place); links++) {
    place = realpathSync(place);
    const target = targetWrittenIn(place);
    if (!target) return place;
    place = target;
  }
  return undefined;
}

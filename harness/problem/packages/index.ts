import { namesIn } from '../../base/files.js';
import { languageByExtension } from '../../build/languages/index.js';
import { readIcpc } from './icpc.js';
import { readLibraryChecker } from './library-checker.js';
import type { Package, PackageReader } from './package.js';
import { readPolygon } from './polygon.js';

const PACKAGE_READERS: readonly PackageReader[] = [readPolygon, readLibraryChecker, readIcpc];

/** Undefined for a folder that is no setter's package. One with a `correct_*` program is laid out as testcase.ac's are. */
export function readPackage(folder: string): Package | undefined {
  if (namesIn(folder).some((name) => name.startsWith('correct') && languageByExtension(name))) return undefined;
  for (const read of PACKAGE_READERS) {
    const found = read(folder);
    if (found) return found;
  }
  return undefined;
}

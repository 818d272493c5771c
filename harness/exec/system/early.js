// The part of the system that bundle.js needs. These files are JavaScript because they run before any bundle is made.
import { posixDisk } from './posix/disk.js';
import { windowsDisk } from './windows/disk.js';

/** Any other system is taken for a Linux that lacks some features.
 * @type {'linux' | 'macos' | 'windows'} */
export const SYSTEM_NAME = process.platform === 'win32' ? 'windows' : process.platform === 'darwin' ? 'macos' : 'linux';

/** @type {import('./disk.js').Disk} */
export const disk = SYSTEM_NAME === 'windows' ? windowsDisk : posixDisk;

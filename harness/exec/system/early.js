// The part of the system that bundle.js needs. This file is JavaScript because it runs before any bundle is made.
import { homedir } from 'node:os';
import path from 'node:path';

/** Any other system is taken for a Linux that lacks some features.
 * @type {'linux' | 'macos' | 'windows'} */
export const SYSTEM_NAME = process.platform === 'win32' ? 'windows' : process.platform === 'darwin' ? 'macos' : 'linux';

/** @type {() => string} */
export const usualCacheFolder = () =>
  SYSTEM_NAME === 'windows' && !process.env.XDG_CACHE_HOME
    ? path.join(process.env.LOCALAPPDATA || path.join(homedir(), 'AppData', 'Local'), 'banrye', 'cache')
    : path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'banrye');

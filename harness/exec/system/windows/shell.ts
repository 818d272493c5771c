import type { Shell } from '../shell.js';
import { quoted } from './command-line.js';

export const windowsShell: Shell = { quote: quoted };

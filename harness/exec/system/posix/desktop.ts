import { spawn } from 'node:child_process';
import { readPipe } from '../../../base/pipes.js';
import type { Desktop } from '../desktop.js';
import { posixFiles } from './files.js';

/** `tool` holds the machine awake while its command runs, and `cat` ends when this process does. */
export const posixDesktop = ([tool, ...words]: readonly string[]): Desktop => ({
  endingKeys: 'Enter and Ctrl-D',
  readInput: () => readPipe(0),
  legible: (text) => text,
  decodable: (json) => json,
  async keepAwake() {
    const found = await posixFiles.findTool(tool);
    if (found) spawn(found, [...words, 'cat'], { stdio: ['pipe', 'ignore', 'ignore'] }).on('error', () => {});
  },
  interrupt: (child) => void child.kill('SIGINT'),
});

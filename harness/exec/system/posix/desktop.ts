import { spawn } from 'node:child_process';
import { readPipe } from '../../../base/pipes.js';
import type { Desktop } from '../desktop.js';
import { posixFiles } from './files.js';

const WAKING_TOOLS = {
  caffeinate: ['-i'],
  'systemd-inhibit': ['--what=idle:sleep', '--who=banrye', '--why=A long fuzzing run'],
};

/** Both tools hold the machine awake while their command runs, and `cat` ends when this process does. */
async function keepAwake(): Promise<void> {
  for (const [name, words] of Object.entries(WAKING_TOOLS)) {
    const tool = await posixFiles.findTool(name);
    if (!tool) continue;
    spawn(tool, [...words, 'cat'], { stdio: ['pipe', 'ignore', 'ignore'] }).on('error', () => {});
    return;
  }
}

export const posixDesktop: Desktop = {
  endingKeys: 'Enter and Ctrl-D',
  readInput: () => readPipe(0),
  legible: (text) => text,
  decodable: (json) => json,
  keepAwake,
  interrupt: (child) => void child.kill('SIGINT'),
};

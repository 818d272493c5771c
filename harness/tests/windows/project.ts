// The command line run on Windows: on this machine if it is one, or else under Wine; see wine/prepare.sh.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { packagePath } from '../../bundle.js';
import { SYSTEM_NAME } from '../../exec/system/early.js';
import { TestProject } from '../project.js';

export const isWine = SYSTEM_NAME !== 'windows';
if (isWine && !process.env.BANRYE_TEST_WINE)
  throw new Error('Run harness/tests/windows/wine/prepare.sh FOLDER, and name that folder in BANRYE_TEST_WINE.');

/** A path of this machine as a Windows program knows it. */
export const windowsPath = (file) => (isWine ? `Z:${file.replaceAll('/', '\\')}` : file);

/** By its whole path, since Wine puts a process of its own in front of a program that it must look for. */
export const NODE = isWine ? windowsPath(`${process.env.BANRYE_TEST_WINE}/runtimes/node.exe`) : process.execPath;

const state = new TestProject();
let started = 0;

export class WindowsProject extends TestProject {
  command = [NODE, windowsPath(packagePath('harness/banrye.js'))];

  start(words, env = {}, input = '') {
    return this.startProgram([...this.command, ...words], env, input);
  }

  /** The streams are files, since Node under Wine cannot use a pipe of Linux. */
  startProgram(words, env = {}, input = '') {
    const names = ['stdin', 'stdout', 'stderr'].map((stream) => state.path(`${started}.${stream}`));
    started++;
    fs.writeFileSync(names[0], input);
    const stdio = names.map((name, at) => fs.openSync(name, at ? 'w' : 'r'));
    const [program, ...rest] = [
      ...(isWine ? ['bash', packagePath('harness/tests/windows/wine/run.sh')] : []),
      ...words,
    ];
    const home = windowsPath(state.root);
    const child = spawn(program, rest, {
      cwd: this.root,
      env: { ...process.env, XDG_STATE_HOME: home, XDG_DATA_HOME: home, ...env },
      stdio,
    });
    for (const descriptor of stdio) fs.closeSync(descriptor);
    const output = {
      get stdout() {
        return fs.readFileSync(names[1], 'utf8');
      },
      get stderr() {
        return fs.readFileSync(names[2], 'utf8');
      },
    };
    return {
      child,
      output,
      ended: new Promise((resolve) => child.on('exit', (status) => resolve({ status, ...output }))),
    };
  }
}

// Builds and runs the program of this finding. Type: node repeat.cjs
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { createInterface } = require('node:readline');

/** @typedef {{ copies: { from: string, to: string }[], line: string }} Standalone */
/** @typedef {import('node:child_process').ChildProcess} Child */

/** @type {(from: string, to: string) => void} */
function copy(from, to) {
  const isFolder = fs.statSync(from).isDirectory();
  fs.mkdirSync(isFolder ? to : path.dirname(to), { recursive: true });
  if (isFolder) for (const name of fs.readdirSync(from)) copy(path.join(from, name), path.join(to, name));
  else fs.copyFileSync(from, to);
}

/** @type {(program: Standalone, input: number | 'pipe', output: 'inherit' | 'pipe') => Child} */
function start({ copies, line }, input, output) {
  const cwd = fs.mkdtempSync(path.join(tmpdir(), 'banrye-repeat-'));
  for (const { from, to } of copies) copy(path.join(__dirname, from), path.join(cwd, to));
  const child = spawn(line, { shell: true, cwd, stdio: [input, output, 'inherit'] });
  return child.on('close', (status) => {
    if (status) process.exitCode = status;
    fs.rm(cwd, { recursive: true, force: true, maxRetries: 3 }, () => {});
  });
}

/** Passes lines on, and shows them.
 * @type {(name: string, from: Child, to: Child) => void} */
function relay(name, { stdout }, { stdin }) {
  if (!stdout || !stdin) return;
  // The other side may have ended first.
  stdin.on('error', () => {});
  createInterface({ input: stdout, crlfDelay: Infinity })
    .on('line', (line) => {
      console.error(`${name}: ${line}`);
      stdin.write(`${line}\n`);
    })
    .on('close', () => stdin.end());
}

/** `partner` is the file of the input, or an interactor.
 * @type {(program: Standalone, partner: string | Standalone) => void} */
module.exports.repeat = (program, partner) => {
  if (typeof partner === 'string')
    return void start(program, fs.openSync(path.join(__dirname, partner), 'r'), 'inherit');
  const [own, interactor] = [program, partner].map((each) => start(each, 'pipe', 'pipe'));
  relay('interactor', interactor, own);
  relay('   program', own, interactor);
};

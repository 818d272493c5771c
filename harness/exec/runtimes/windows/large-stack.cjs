// large-stack.cjs MEGABYTES SCRIPT ARGUMENTS...: runs a script with a stack of that size.
// The main thread's 8 MB are fixed in node.exe, so the script runs in a worker that passes for the main thread.
const fs = require('node:fs');
const Module = require('node:module');
const { Writable } = require('node:stream');
const { inspect } = require('node:util');
const threads = require('node:worker_threads');

/** STATUS_COMMITMENT_LIMIT, which is no verdict; see exec/system/windows/status.ts. */
const SHORT_OF_MEMORY = 0xc000012d | 0;
const NO_WORKER = 'ERR_WORKER_INIT_FAILED';
const LEAST_STACK_MB = 16;
/** A program, or a function's driver, may replace the one in `fs`. */
const { writeSync } = fs;

/** @type {(descriptor: number, bytes: Uint8Array) => void} */
function writeAll(descriptor, bytes) {
  for (let at = 0; at < bytes.length; ) at += writeSync(descriptor, bytes, at);
}

/** @type {(thrown: unknown, isStackCut: boolean) => never} */
function crash(thrown, isStackCut) {
  const { stack = inspect(thrown), code } = Object(thrown);
  const lines = String(stack).split('\n');
  const ours = lines.findIndex((line) => line.includes(__filename));
  writeAll(2, Buffer.from(`${lines.slice(0, ours < 0 ? Infinity : ours).join('\n')}\n`));
  const isOurFault = code === NO_WORKER || (isStackCut && lines[0].includes('Maximum call stack size'));
  process.exit(isOurFault ? SHORT_OF_MEMORY : 1);
}

/** Windows promises memory for all of a worker's stack at once, and may have too little. Most programs need far less.
 * @type {(stackSizeMb: number, isStackCut: boolean) => void} */
function startWorker(stackSizeMb, isStackCut) {
  // Its own streams, which would pass through this thread, stay unused.
  const options = { argv: process.argv.slice(3), trackUnmanagedFds: false, stdout: true, stderr: true };
  try {
    new threads.Worker(__filename, { ...options, resourceLimits: { stackSizeMb } })
      .on('error', (thrown) => crash(thrown, isStackCut))
      .on('exit', (status) => process.exit(status));
  } catch (thrown) {
    if (Object(thrown).code !== NO_WORKER || stackSizeMb < LEAST_STACK_MB) crash(thrown, isStackCut);
    startWorker(stackSizeMb / 4, true);
  }
}

/** @type {(fd: number) => NodeJS.ReadableStream} */
const readerOf = (fd) =>
  fs.fstatSync(fd).isFile()
    ? fs.createReadStream('', { fd, autoClose: false })
    : Object.assign(new (require('node:net').Socket)({ fd, readable: true, writable: false }), { fd });

/** @type {(fd: number) => Writable} */
function writerOf(fd) {
  const write = (/** @type {Buffer} */ bytes, /** @type {string} */ _, /** @type {() => void} */ done) => {
    writeAll(fd, bytes);
    done();
  };
  return Object.assign(new Writable({ write }), { fd });
}

function runScript() {
  for (const [fd, name] of ['stdin', 'stdout', 'stderr'].entries()) {
    /** @type {unknown} */
    let stream;
    Object.defineProperty(process, name, { get: () => (stream ??= fd === 0 ? readerOf(fd) : writerOf(fd)) });
  }
  Object.assign(threads, { isMainThread: true, parentPort: null, threadId: 0 });
  Module.syncBuiltinESMExports();
  process.argv.splice(1, 1);
  Module.runMain(process.argv[1]);
}

if (threads.isMainThread) startWorker(Number(process.argv[2]), false);
else runScript();

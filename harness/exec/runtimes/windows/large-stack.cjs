// large-stack.cjs MEGABYTES SCRIPT ARGUMENTS...: runs a script with a stack of that size.
// The main thread's 8 MB are fixed in node.exe, so the script runs in a worker that passes for the main thread.
const fs = require('node:fs');
const Module = require('node:module');
const { Writable } = require('node:stream');
const { inspect } = require('node:util');
const threads = require('node:worker_threads');

/** STATUS_COMMITMENT_LIMIT, which is no verdict; see exec/system/windows/status.ts. */
const SHORT_OF_MEMORY = 0xc000012d | 0;
/** A program, or a function's driver, may replace the one in `fs`. */
const { writeSync } = fs;

/** @type {(descriptor: number, bytes: Uint8Array) => void} */
function writeAll(descriptor, bytes) {
  for (let at = 0; at < bytes.length; ) at += writeSync(descriptor, bytes, at);
}

/** @type {(thrown: unknown) => never} */
function crash(thrown) {
  const { stack = inspect(thrown), code } = Object(thrown);
  const lines = String(stack).split('\n');
  const ours = lines.findIndex((line) => line.includes(__filename));
  writeAll(2, Buffer.from(`${lines.slice(0, ours < 0 ? Infinity : ours).join('\n')}\n`));
  process.exit(code === 'ERR_WORKER_INIT_FAILED' ? SHORT_OF_MEMORY : 1);
}

function startWorker() {
  const [megabytes, ...argv] = process.argv.slice(2);
  const resourceLimits = { stackSizeMb: Number(megabytes) };
  // Its own streams, which pass through this thread, stay unused.
  new threads.Worker(__filename, { argv, resourceLimits, trackUnmanagedFds: false, stdout: true, stderr: true })
    .on('error', crash)
    .on('exit', (status) => process.exit(status));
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

if (threads.isMainThread) {
  try {
    startWorker();
  } catch (thrown) {
    crash(thrown);
  }
} else runScript();

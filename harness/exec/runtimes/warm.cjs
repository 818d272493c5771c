// warm.cjs PROGRAM: runs batches of cases in one Node process; see exec/warm.ts for the batch format.
// Each case calls the program's module function anew, with standard streams, timers and `process` of its own.
const { Console } = require('node:console');
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { Readable, Writable } = require('node:stream');
const { format } = require('node:util');
const vm = require('node:vm');

const [REQUEST, RESULTS, CONTROL] = [3, 4, 5];
const BUFFER_BYTES = 1 << 22;
const BATCH_MS = 250;
const EXIT = Symbol('exit');

const real = { process, setTimeout, setInterval, setImmediate, clearTimeout, clearImmediate };
const file = process.argv[2];
const requireReal = createRequire(file);
const source = fs.readFileSync(file, 'utf8').replace(/^#!/, '//');
const program = vm.compileFunction(source, ['exports', 'require', 'module', '__filename', '__dirname']);
/** @type {(name: unknown) => boolean} */
const isInput = (name) => name === 0 || name === '/dev/stdin';

class Run {
  /** @param {Buffer} input */
  constructor(input) {
    this.input = input;
    this.offset = 0;
    /** @type {Buffer[]} */
    this.output = [];
    this.outputBytes = 0;
    /** @type {number | undefined} */
    this.status = undefined;
    /** @type {Map<unknown, () => void>} */
    this.timers = new Map();
    this.events = new EventEmitter();
    /** @type {Readable | undefined} */
    this.stdin = undefined;
    /** @type {Writable | undefined} */
    this.stdout = undefined;
    /** @type {number | undefined} */
    this.exitCode = undefined;
  }

  /** @param {string | Uint8Array} data */
  print(data) {
    if (this.outputBytes >= BUFFER_BYTES) this.exit(1);
    const bytes = Buffer.from(data);
    if (this.status === undefined) this.output.push(bytes);
    this.outputBytes += bytes.length;
    return bytes.length;
  }

  /** @param {number} [status] */
  finish(status) {
    if (status !== undefined) this.exitCode = status;
    const listeners = this.events.listeners('exit');
    this.events.removeAllListeners();
    for (const listener of listeners) listener(this.exitCode ?? 0);
    this.status ??= this.exitCode ?? 0;
  }

  /** @param {number} [status] */
  exit(status) {
    this.finish(status);
    throw EXIT;
  }

  /** @param {unknown} thrown */
  caught(thrown) {
    if (thrown !== EXIT) this.status ??= 1;
  }

  readRest() {
    const rest = this.input.subarray(this.offset);
    this.offset = this.input.length;
    return rest;
  }

  inputStream() {
    this.stdin ??= Object.assign(new Readable({ read: () => {} }), { fd: 0 });
    if (this.offset < this.input.length) {
      this.stdin.push(this.readRest());
      this.stdin.push(null);
    }
    return this.stdin;
  }

  outputStream() {
    const write = (/** @type {Buffer} */ bytes, /** @type {string} */ _, /** @type {() => void} */ done) => {
      this.print(bytes);
      done();
    };
    this.stdout ??= Object.assign(new Writable({ write }), { fd: 1 });
    return this.stdout;
  }
}

let run = new Run(Buffer.alloc(0));

const discard = new Writable({ write: (_bytes, _encoding, done) => done() });
const programConsole = Object.assign(new Console(discard), {
  log: (/** @type {unknown[]} */ ...values) => void run.print(`${format(...values)}\n`),
});
const programProcess = Object.create(real.process, {
  argv: { value: [real.process.argv[0], file] },
  stdin: { get: () => run.inputStream() },
  stdout: { get: () => run.outputStream() },
  stderr: { value: discard },
  exit: { value: (/** @type {number | undefined} */ status) => run.exit(status) },
  exitCode: { get: () => run.exitCode, set: (status) => Object.assign(run, { exitCode: status }) },
  on: { value: (/** @type {string} */ name, /** @type {() => void} */ listener) => run.events.on(name, listener) },
});

/** @type {(target: number | string, data: string | Uint8Array) => number} */
const writeOutput = (target, data) => (target === 1 || target === '/dev/stdout' ? run.print(data) : data.length);
const programFs = {
  ...fs,
  /** @type {(name: fs.PathOrFileDescriptor, options?: BufferEncoding | { encoding?: BufferEncoding }) => unknown} */
  readFileSync(name, options) {
    if (!isInput(name)) return fs.readFileSync(name, options);
    const bytes = name === 0 ? run.readRest() : run.input;
    const encoding = typeof options === 'string' ? options : options?.encoding;
    return encoding ? bytes.toString(encoding) : Buffer.from(bytes);
  },
  /** @type {(descriptor: number, target: Uint8Array, from?: number, length?: number) => number} */
  readSync(descriptor, target, from = 0, length = target.length - from) {
    if (descriptor !== 0) return fs.readSync(descriptor, target, from, length, null);
    const copied = run.input.copy(target, from, run.offset, run.offset + length);
    run.offset += copied;
    return copied;
  },
  /** @type {(name: string) => Readable} */
  createReadStream: (name) => (isInput(name) ? run.inputStream() : fs.createReadStream(name)),
  writeSync: writeOutput,
  writeFileSync: writeOutput,
};

/** @type {Record<string, object>} */
const STAND_INS = { fs: programFs, process: programProcess, console: programConsole };
/** @type {(name: string) => unknown} */
const requireForProgram = (name) => STAND_INS[name.replace(/^node:/, '')] ?? requireReal(name);

/** Wraps a timer function so that a case lasts as long as its timers do.
 * @type {(start: Function, stop: Function, once: boolean) => Function} */
const tracked =
  (start, stop, once) =>
  (/** @type {Function} */ callback, /** @type {unknown[]} */ ...rest) => {
    const { timers } = run;
    const timer = start(
      (/** @type {unknown[]} */ ...values) => {
        if (once) timers.delete(timer);
        callback(...values);
      },
      ...rest,
    );
    timers.set(timer, () => stop(timer));
    return timer;
  };
/** @type {(timer: unknown) => void} */
const cancel = (timer) => {
  run.timers.get(timer)?.();
  run.timers.delete(timer);
};

real.process.on('uncaughtException', (thrown) => run.caught(thrown));
real.process.on('unhandledRejection', (thrown) => run.caught(thrown));
Object.assign(globalThis, {
  console: programConsole,
  process: programProcess,
  setTimeout: tracked(real.setTimeout, real.clearTimeout, true),
  setInterval: tracked(real.setInterval, real.clearTimeout, false),
  setImmediate: tracked(real.setImmediate, real.clearImmediate, true),
  clearTimeout: cancel,
  clearInterval: cancel,
  clearImmediate: cancel,
});

/** Where programs leave things: undeclared variables, and helpers on prototypes and modules. */
const SHARED = [globalThis, Object.prototype, Array.prototype, String.prototype, Number.prototype, Math, programFs].map(
  (object) => ({ object, keys: new Set(Object.keys(object)) }),
);

const nextTurn = () => new Promise((resolve) => real.setImmediate(resolve));

/** @type {(input: Buffer) => Promise<void>} */
async function runCase(input) {
  run = new Run(input);
  const module = { exports: {} };
  const require = Object.assign(requireForProgram, { main: module });
  try {
    program.call(module.exports, module.exports, require, module, file, path.dirname(file));
  } catch (thrown) {
    run.caught(thrown);
  }
  do await nextTurn();
  while (run.status === undefined && run.timers.size > 0);
  try {
    run.finish();
  } catch (thrown) {
    run.caught(thrown);
  }
  for (const stop of run.timers.values()) stop();
  for (const { object, keys } of SHARED) {
    for (const key of Object.keys(object)) if (!keys.has(key)) Reflect.deleteProperty(object, key);
  }
}

async function serveBatch() {
  const request = Buffer.alloc(fs.fstatSync(REQUEST).size);
  fs.readSync(REQUEST, request, 0, request.length, 0);
  const deadline = performance.now() + BATCH_MS;
  let written = 0;
  let at = 16;
  const nextBlob = () => {
    const from = at + 4;
    at = from + request.readUInt32LE(at);
    return request.subarray(from, at);
  };
  for (let left = request.readUInt32LE(0); left > 0 && performance.now() < deadline; left--) {
    const input = nextBlob();
    programProcess.argv.splice(0, Infinity, real.process.argv[0], file);
    for (let words = request.readUInt32LE(8); words > 0; words--) programProcess.argv.push(String(nextBlob()));
    for (let files = request.readUInt32LE(12); files > 0; files--) fs.writeFileSync(String(nextBlob()), nextBlob());
    const began = performance.now();
    await runCase(input);
    const record = Buffer.concat([Buffer.alloc(12), ...(run.status === 0 ? run.output : [])]);
    record.writeUInt32LE(run.status === 0 ? 0 : 1, 0);
    record.writeUInt32LE(Math.round((performance.now() - began) * 1000), 4);
    record.writeUInt32LE(record.length - 12, 8);
    written += fs.writeSync(RESULTS, record, 0, record.length, written);
  }
}

async function serve() {
  while (fs.writeSync(CONTROL, '\n') && fs.readSync(CONTROL, Buffer.alloc(1))) await serveBatch();
}

serve();

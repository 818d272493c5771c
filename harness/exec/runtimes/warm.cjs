// warm.cjs PROGRAM: runs batches of cases in one Node process; see exec/warm.ts for the batch format.
// Each case calls the program's module function anew, with standard streams, timers and `process` of its own.
// A case ends when a fresh process would: at `process.exit`, or when the event loop has nothing left to do.
// What this runner cannot stand in for is a fault, which sends the case to a fresh process.
const { Console } = require('node:console');
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { Readable, Writable } = require('node:stream');
const { format } = require('node:util');
const vm = require('node:vm');

/** Where the files of exec/channel.ts are, and whether a case that took so long has passed a limit on memory.
 * @type {{ descriptors: number[], isOverMemory(megabytes: number, millis: number): boolean }} */
const system = process.env.BANRYE_CONTROL
  ? require('./windows/warm-server.cjs')
  : { descriptors: [3, 4, 5], isOverMemory: () => false };
const [REQUEST, RESULTS, CONTROL] = system.descriptors;
const BUFFER_BYTES = 1 << 22;
const BATCH_MS = 250;
const ASSERTION = 2;
const EXIT = Symbol('exit');
const OTHER_OK_STATUS = Number(process.env.BANRYE_OTHER_OK_STATUS ?? 0);

const real = { process, setTimeout, setInterval, setImmediate, clearTimeout, clearImmediate };
const file = process.argv[2];
/** @type {(name: unknown) => boolean} */
const isInput = (name) => name === 0 || name === '/dev/stdin';
/** @type {(name: unknown) => boolean} */
const isStream = (name) =>
  name === 0 || name === 1 || (typeof name === 'string' && /^\/(dev|proc\/self)\/(stdin|stdout|fd\/[01])$/.test(name));

class Run {
  /** @param {Buffer} input */
  constructor(input) {
    this.input = input;
    this.offset = 0;
    /** @type {Buffer[]} */
    this.output = [];
    this.outputBytes = 0;
    this.hasAsserted = false;
    /** @type {number | undefined} */
    this.status = undefined;
    /** @type {Map<unknown, () => void>} */
    this.timers = new Map();
    this.events = new EventEmitter();
    /** @type {Map<string, { exports: unknown }>} */
    this.modules = new Map();
    /** @type {Readable | undefined} */
    this.stdin = undefined;
    /** @type {Writable | undefined} */
    this.stdout = undefined;
    /** @type {number | undefined} */
    this.exitCode = undefined;
  }

  /** @param {string | Uint8Array} data */
  print(data) {
    if (this.outputBytes >= BUFFER_BYTES) this.giveUp();
    const bytes = Buffer.from(data);
    if (this.status === undefined) this.output.push(bytes);
    this.outputBytes += bytes.length;
    return bytes.length;
  }

  /** @param {number} [status] */
  finish(status) {
    if (status !== undefined) this.exitCode = status;
    if (status === undefined && this.events.listenerCount('beforeExit') > 0) this.giveUp();
    const listeners = this.events.listeners('exit');
    this.events.removeAllListeners();
    for (const listener of listeners) listener(this.exitCode ?? 0);
    this.end(this.exitCode ?? 0);
  }

  /** @param {number} status */
  end(status) {
    this.status ??= status === OTHER_OK_STATUS ? 0 : status;
    for (const stop of this.timers.values()) stop();
  }

  /** @param {number} [status] */
  exit(status) {
    this.finish(status);
    throw EXIT;
  }

  giveUp() {
    this.end(1);
    throw EXIT;
  }

  /** @param {unknown} thrown */
  caught(thrown) {
    if (thrown === EXIT) return;
    this.hasAsserted ||= this.status === undefined && Object(thrown).name === 'AssertionError';
    this.end(1);
  }

  readRest() {
    const rest = this.input.subarray(this.offset);
    this.offset = this.input.length;
    return rest;
  }

  inputStream() {
    if (!this.stdin) {
      this.stdin = Object.assign(new Readable({ read: () => {} }), { fd: 0 });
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
const printer = Object.assign(new Writable(), { write: (/** @type {string} */ text) => run.print(text) > 0 });
const programConsole = Object.assign(new Console({ stdout: printer, stderr: discard, ignoreErrors: false }), {
  log: (/** @type {unknown[]} */ ...values) => void run.print(`${format(...values)}\n`),
});
const programProcess = Object.create(real.process, {
  argv: { value: [real.process.argv[0], file] },
  stdin: { get: () => run.inputStream() },
  stdout: { get: () => run.outputStream() },
  stderr: { value: discard },
  exit: { value: (/** @type {number | undefined} */ status) => run.exit(status) },
  exitCode: { get: () => run.exitCode, set: (status) => Object.assign(run, { exitCode: status }) },
});
for (const method of ['on', 'once', 'off', 'addListener', 'prependListener', 'prependOnceListener', 'removeListener']) {
  programProcess[method] = (/** @type {unknown[]} */ ...values) => {
    Reflect.get(run.events, method).apply(run.events, values);
    return programProcess;
  };
}

/** A copy of a module whose functions give up on the real standard streams, which hold nothing here.
 * @type {(module: object) => object} */
const withoutStreams = (module) =>
  Object.fromEntries(
    Object.entries(module).map(([name, value]) => {
      if (typeof value !== 'function' || !/^[a-z]/.test(name)) return [name, value];
      /** @type {ProxyHandler<Function>} */
      const guard = {
        apply: (call, self, values) =>
          isStream(values[0]) || isStream(values[1]?.fd) ? run.giveUp() : Reflect.apply(call, self, values),
      };
      return [name, new Proxy(value, guard)];
    }),
  );
const guardedFs = /** @type {typeof fs} */ (withoutStreams(fs));

/** @type {(target: number | string, data: string | Uint8Array) => number} */
const writeOutput = (target, data) => (target === 1 || target === '/dev/stdout' ? run.print(data) : data.length);
const programFs = {
  ...guardedFs,
  promises: withoutStreams(fs.promises),
  /** @type {(name: fs.PathOrFileDescriptor, options?: BufferEncoding | { encoding?: BufferEncoding }) => unknown} */
  readFileSync(name, options) {
    if (!isInput(name)) return guardedFs.readFileSync(name, options);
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
  /** @type {(name: string, options?: BufferEncoding) => Readable} */
  createReadStream: (name, options) => (isInput(name) ? run.inputStream() : guardedFs.createReadStream(name, options)),
  writeSync: writeOutput,
  writeFileSync: writeOutput,
};

/** @type {Record<string, object>} */
const STAND_INS = {
  fs: programFs,
  'fs/promises': programFs.promises,
  process: programProcess,
  console: programConsole,
};

/** @type {Map<string, { body: Function, requireReal: NodeRequire }>} */
const compiled = new Map();

/** @type {(name: string) => { body: Function, requireReal: NodeRequire }} */
function compile(name) {
  const source = fs.readFileSync(name, 'utf8').replace(/^#!/, '//');
  const text = name.endsWith('.json') ? `module.exports = JSON.parse(${JSON.stringify(source)});` : source;
  const body = vm.compileFunction(text, ['exports', 'require', 'module', '__filename', '__dirname']);
  const made = { body, requireReal: createRequire(name) };
  compiled.set(name, made);
  return made;
}

/** Runs one of the program's files, once in each case, and returns its exports.
 * @type {(name: string) => unknown} */
function load(name) {
  const loaded = run.modules.get(name);
  if (loaded) return loaded.exports;
  const { body, requireReal } = compiled.get(name) ?? compile(name);
  const module = { exports: {} };
  run.modules.set(name, module);
  const require = (/** @type {string} */ wanted) =>
    wanted.startsWith('.')
      ? load(requireReal.resolve(wanted))
      : (STAND_INS[wanted.replace(/^node:/, '')] ?? requireReal(wanted));
  require.main = run.modules.get(file);
  body.call(module.exports, module.exports, require, module, name, path.dirname(name));
  return module.exports;
}

/** Wraps a timer function so that a case's timers can be stopped when it exits.
 * @type {(start: Function, stop: Function, once: boolean) => Function} */
const tracked =
  (start, stop, once) =>
  (/** @type {Function} */ callback, /** @type {unknown[]} */ ...rest) => {
    const { timers, status } = run;
    if (status !== undefined) throw EXIT;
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

/** Resolves once no callback, timer, stream or request is pending. This runner itself only ever blocks. */
const idle = () =>
  new Promise((resolve) => {
    real.process.once('beforeExit', resolve);
    // Node looks at the event loop again only if it has been given more to do.
    real.setImmediate(() => {});
  });

/** @type {(step: () => unknown) => void} */
function attempt(step) {
  try {
    step();
  } catch (thrown) {
    run.caught(thrown);
  }
}

/** @type {(input: Buffer) => Promise<void>} */
async function runCase(input) {
  run = new Run(input);
  attempt(() => load(file));
  // After an exit too, since what is still pending must not reach the next case.
  await idle();
  attempt(() => run.finish());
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
    // A peak never falls, so every later case here would seem too large as well. A server's end counts as a fault.
    if (system.isOverMemory(request.readUInt32LE(4), performance.now() - began)) real.process.exit(1);
    const record = Buffer.concat([Buffer.alloc(12), ...(run.status === 0 ? run.output : [])]);
    record.writeUInt32LE(run.status === 0 ? 0 : run.hasAsserted ? ASSERTION : 1, 0);
    record.writeUInt32LE(Math.round((performance.now() - began) * 1000), 4);
    record.writeUInt32LE(record.length - 12, 8);
    written += fs.writeSync(RESULTS, record, 0, record.length, written);
  }
}

async function serve() {
  while (fs.writeSync(CONTROL, '\n') && fs.readSync(CONTROL, Buffer.alloc(1))) await serveBatch();
}

compile(file);
serve();

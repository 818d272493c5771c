// Loaded ahead of a program, in each of its threads. It gives the program Linux's name, and Linux's names for its streams.
const fs = require('node:fs');
const Module = require('node:module');
const os = require('node:os');

/** A dialogue has none; see exec/system/windows/run-folder.ts. */
const FILES = [process.env.BANRYE_STDIN, process.env.BANRYE_STDOUT];
const DESCRIPTORS = new Map(
  ['stdin', 'stdout', 'stderr'].flatMap((name, descriptor) =>
    [`/dev/${name}`, `/dev/fd/${descriptor}`, `/proc/self/fd/${descriptor}`].map((each) => [each, descriptor]),
  ),
);

/** Linux opens a stream's file anew, at its start. A pipe has only its descriptor.
 * @type {(name: unknown) => unknown} */
function placeOf(name) {
  const descriptor = DESCRIPTORS.get(/** @type {string} */ (name));
  if (descriptor === undefined) return name === '/dev/null' ? os.devNull : name;
  return FILES[descriptor] && fs.fstatSync(descriptor).isFile() ? FILES[descriptor] : descriptor;
}

/** `onPipe` stands in for a function that takes no descriptor.
 * @type {(module: object, names: string[], onPipe?: (real: Function, fd: number, rest: unknown[]) => unknown) => void} */
function redirect(module, names, onPipe) {
  for (const name of names) {
    const real = Reflect.get(module, name);
    /** @type {ProxyHandler<Function>} */
    const redirected = {
      apply(_, self, [file, ...rest]) {
        const place = placeOf(file);
        const isPipe = place !== file && typeof place === 'number';
        return isPipe && onPipe ? onPipe(real, place, rest) : Reflect.apply(real, self, [place, ...rest]);
      },
    };
    Reflect.set(module, name, new Proxy(real, redirected));
  }
}

const WHOLE_FILES = ['readFile', 'writeFile', 'appendFile'];
redirect(fs, [...WHOLE_FILES, ...WHOLE_FILES.map((name) => `${name}Sync`)]);
redirect(fs, ['openSync'], (_, fd) => fd);
redirect(fs, ['open'], (_, fd, rest) => process.nextTick(/** @type {Function} */ (rest.at(-1)), null, fd));
redirect(fs, ['statSync'], (_, fd) => fs.fstatSync(fd));
redirect(fs, ['existsSync'], () => true);
redirect(fs.promises, [...WHOLE_FILES, 'open'], async (real, fd, rest) =>
  Reflect.get(fs, `${real.name}Sync`)(fd, ...rest),
);

// Node's own modules must still see Windows, and they do not take `process` from the globals.
const onLinux = new Proxy(process, { get: (real, key) => (key === 'platform' ? 'linux' : Reflect.get(real, key)) });
globalThis.process = onLinux;
Module.prototype.require = new Proxy(Module.prototype.require, {
  apply: (real, self, [name]) => (/^(node:)?process$/.test(name) ? onLinux : real.call(self, name)),
});
Object.assign(os, { platform: () => 'linux', type: () => 'Linux' });
Object.defineProperty(os, 'EOL', { value: '\n' });

// The user's own settings may put points between thousands.
for (const { prototype } of [Number, BigInt]) {
  prototype.toLocaleString = new Proxy(prototype.toLocaleString, {
    apply: (real, self, [locale = 'en-US', options]) => Reflect.apply(real, self, [locale, options]),
  });
}
Module.syncBuiltinESMExports();

// The counting copy of a Python program, which runtimes/counting/add_steps.py writes.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { runtimePath } from '../../exec/runtimes.js';
import { NO_COMPANIONS } from '../companions.js';
import type { Language } from '../language.js';

const RUNTIME = 'banrye_counting.py';
/** How drivers/python.ts begins a function's driver. */
const DRIVER_START = 'SOURCE = """';

/** The language, able to build for the purpose `counting`. */
export const withCounting = <T extends Pick<Language, 'compile' | 'launch'>>(language: T): T => ({
  ...language,
  compile: (async (text, buildFolder, options) => {
    if (options.purpose !== 'counting') return language.compile(text, buildFolder, options);
    const isDriven = options.signature && text.startsWith(DRIVER_START);
    buildFolder.write('program.txt', text);
    // The Microsoft Store's Python would keep a file of its own making out of our sight.
    buildFolder.write('copy.txt', '');
    const tool = [...buildFolder.toolchain.command, '-I', runtimePath('counting', 'add_steps.py')];
    await buildFolder.run([...tool, 'program.txt', 'copy.txt', ...(isDriven ? ['driven'] : [])]);
    const copy = readFileSync(path.join(buildFolder.folder, 'copy.txt'), 'utf8');
    const { companions = NO_COMPANIONS } = options;
    const runtime = readFileSync(runtimePath('counting', RUNTIME));
    const files = new Map([...companions.files, [path.join(companions.home, RUNTIME), runtime]]);
    return language.compile(copy, buildFolder, { ...options, companions: { ...companions, files } });
  }) satisfies Language['compile'],
  launch: ((compiled, folder, toolchain, allowance, options) => {
    const launch = language.launch(compiled, folder, toolchain, allowance, options);
    // The order of a set of strings would change the counts from one process to the next.
    const environment = { ...launch.environment, PYTHONHASHSEED: '0' };
    return options.purpose === 'counting' ? { ...launch, environment } : launch;
  }) satisfies Language['launch'],
});

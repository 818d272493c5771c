import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { availableParallelism, homedir, release } from 'node:os';
import path from 'node:path';
import type { Sandbox } from '../../program.js';
import { runtimePath } from '../../runtimes.js';
import { SYSTEM_NAME } from '../early.js';
import type { Confinement } from '../processes.js';

export const PROGRAM_FOLDERS: readonly string[] = ['/usr/local/bin', '/usr/bin', '/bin'];
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** The parts of /etc that toolchains need. The rest holds secrets. */
const NEEDED_IN_ETC = /^(alternatives|ld\.so\.cache|java.*|python.*|pypy.*)$/;
/** Threads count too, and a runtime may start some for each core. */
export const MOST_PROCESSES: number = 128 + 4 * availableParallelism();
/** Before 5.14, Linux counted all of the user's processes against the limit, those outside the sandbox too. */
const COUNTS_INSIDE = release().localeCompare('5.14', 'en', { numeric: true }) >= 0;
const SCRATCH_BYTES = 256 * 2 ** 20;
/** A larger limit may wrap round to a small one in the shell or the kernel, so it is left unset. */
const MOST_ULIMIT = 2 ** 31;

let systemMounts: string[] | undefined;

function mountSystem(): string[] {
  const settings = readdirSync('/etc').filter((name) => NEEDED_IN_ETC.test(name));
  return [...SYSTEM, ...settings.map((name) => `/etc/${name}`)].flatMap((place) => {
    const stats = lstatSync(place, { throwIfNoEntry: false });
    if (!stats) return [];
    return stats.isSymbolicLink() ? ['--symlink', readlinkSync(place), place] : ['--ro-bind', place, place];
  });
}

const holds = (folder: string, place: string): boolean => !path.relative(folder, place).startsWith('..');

/** A toolchain installed straight into the home folder must not bring the rest of it along. */
const visibleParts = (place: string): string[] =>
  holds(place, homedir()) ? ['bin', 'lib', 'libexec', 'include'].map((part) => path.join(place, part)) : [place];

/** The working folder as the program sees it. */
export const workFolderOf = (
  sandbox: Sandbox | undefined,
  { writable = [], folder }: Omit<Confinement, 'readable'>,
): string => (sandbox && !writable.includes(folder) ? '/tmp/work' : folder);

function sandboxWords(sandbox: Sandbox, confinement: Confinement): string[] {
  const { readable, writable = [] } = confinement;
  systemMounts ??= mountSystem();
  const extra = [...new Set([runtimePath(), ...readable].flatMap(visibleParts))];
  return [
    ...[sandbox.path, '--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', ...systemMounts],
    ...['--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
    ...(sandbox.hasSize ? ['--size', String(SCRATCH_BYTES)] : []),
    ...['--tmpfs', '/tmp', '--dir', '/tmp/work'],
    ...extra.filter((place) => !SYSTEM.some((root) => holds(root, place))).flatMap((p) => ['--ro-bind-try', p, p]),
    ...writable.flatMap((place) => ['--bind', place, place]),
    ...['--remount-ro', '/', '--chdir', confinement.startsIn ?? workFolderOf(sandbox, confinement), '--'],
    ...(COUNTS_INSIDE ? ['/bin/sh', runtimePath('few-processes.sh'), String(MOST_PROCESSES)] : []),
  ];
}

/** The words and environment that run `command` under its limits. It must lead a process group; see guard.sh. */
export function confine(
  sandbox: Sandbox | undefined,
  command: readonly string[],
  confinement: Confinement,
): { words: string[]; env: Record<string, string> } {
  const { stackMegabytes, dataMegabytes, fileBytes, cpuSeconds, environment, folder } = confinement;
  const limit = (amount: number | undefined, scale: number): string =>
    amount && amount * scale < MOST_ULIMIT ? `${Math.ceil(amount * scale)}` : '-';
  const limits = [
    limit(stackMegabytes, 1024),
    limit(dataMegabytes, 1024),
    limit(fileBytes, 1 / 512),
    limit(cpuSeconds, 1),
  ];
  const home = sandbox ? '/tmp/work' : folder;
  const locale = SYSTEM_NAME === 'macos' ? 'en_US.UTF-8' : 'C.UTF-8';
  return {
    words: [
      '/bin/sh',
      runtimePath('guard.sh'),
      ...limits,
      ...(sandbox ? sandboxWords(sandbox, confinement) : []),
      ...command,
    ],
    env: { PATH: PROGRAM_FOLDERS.join(':'), HOME: home, TMPDIR: home, LC_ALL: locale, ...environment },
  };
}

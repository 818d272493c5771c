// The copies of a C or C++ program.

import type { Build } from '../../build.js';
import { CompileError } from '../../language.js';
import type { Copier, Rebuild } from '../copies.js';
import { widerTexts } from './widen.js';

/** A short grows to four times its size, and the longer arrays come on top of that. */
const roomFor = (megabytes: number): number => 4 * megabytes + 1024;

const unlessRefused = (building: Promise<Build>): Promise<Build | undefined> =>
  building.catch((error) => (error instanceof CompileError ? undefined : Promise.reject(error)));

/** Both copies need more memory than the program: `filled` touches all that it only asked for. */
function withRoom(build: Build): Build {
  const { allowance, warm } = build.program;
  const megabytes = roomFor(allowance.megabytes);
  return {
    ...build,
    program: {
      ...build.program,
      allowance: { ...allowance, megabytes },
      residentMegabytes: megabytes,
      warm: warm.map((runner) => ({ ...runner, dataMegabytes: runner.dataMegabytes && roomFor(runner.dataMegabytes) })),
    },
  };
}

async function widest(source: string, rebuild: Rebuild): Promise<Build | undefined> {
  for (const text of widerTexts(source)) {
    const built = await unlessRefused(rebuild(text, { purpose: 'wide' }));
    if (built) return built;
  }
  return undefined;
}

export const nativeCopier: Copier = async (source, rebuild) => {
  const [wide, filled] = await Promise.all([
    widest(source, rebuild),
    unlessRefused(rebuild(source, { purpose: 'filled' })),
  ]);
  return { wide: wide && withRoom(wide), filled: filled && withRoom(filled) };
};

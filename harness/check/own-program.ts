// With no oracle, the way in which the file itself reads its input tells one format from another.

import { CompileError } from '../build/language.js';
import type { Program } from '../exec/program.js';
import { type ClassicOrigin, signatureOf } from '../model/problem.js';
import { buildCandidate, type Candidate } from '../problem/candidate.js';
import { PROBES } from '../problem/description.js';
import type { Preparation } from '../problem/programs.js';
import { samplesOfOrigin } from '../problem/samples/find.js';

/** Undefined for a file that does not compile, which the check itself reports. */
export async function programOfCandidate(
  { host, include }: Preparation,
  origin: ClassicOrigin,
  candidate: Candidate,
): Promise<Program | undefined> {
  const { samples } = samplesOfOrigin(origin);
  const inputs = { kind: 'notation', text: '', isGuessed: true } as const;
  const building = buildCandidate(candidate, {
    host,
    problem: { limits: {}, samples, inputs, signature: signatureOf(origin) },
    include: [...new Set([...include, ...origin.include])],
    timeFactor: 1,
    policy: { runner: 'fresh', builds: 'plain' },
    probes: async () => samples.slice(0, PROBES),
  });
  return building.then(
    ({ plain }) => plain.program,
    (error) => (error instanceof CompileError ? undefined : Promise.reject(error)),
  );
}

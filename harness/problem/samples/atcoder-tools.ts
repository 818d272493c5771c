// atcoder-tools gives each problem a folder with `in_1.txt`, `out_1.txt` and a `metadata.json` that may name others.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../base/limits.js';
import { readData } from '../../build/source.js';
import { readSettings } from '../settings.js';
import { numberedStore } from './files.js';
import type { SampleFinder } from './store.js';

const pattern = z.string().includes('*', { error: 'it must have a * for the number' });
const schema = z.looseObject({
  sample_in_pattern: pattern.default('in_*.txt'),
  sample_out_pattern: pattern.default('out_*.txt'),
  timeout_ms: z.number().nullish(),
  judge: z.looseObject({ judge_type: z.string(), diff: z.number().nonnegative().nullish() }).nullish(),
});

export const findAtcoderTools: SampleFinder = (folder) => {
  const file = path.join(folder, 'metadata.json');
  // Other tools have a metadata.json too.
  const hasMetadata = existsSync(file) && readData(file, LIMITS.inputBytes).includes('"sample_in_pattern"');
  const metadata = hasMetadata ? readSettings(file, JSON.parse, schema) : schema.parse({});
  const store = numberedStore(folder, (number) => [
    metadata.sample_in_pattern.replace('*', number),
    metadata.sample_out_pattern.replace('*', number),
  ]);
  if (!store || !hasMetadata) return store;
  const { timeout_ms: millis, judge } = metadata;
  return {
    ...store,
    files: [file, ...store.files],
    limits: { seconds: (millis ?? 0) / 1000 || undefined },
    tolerance: (judge?.judge_type === 'decimal' && judge.diff) || undefined,
  };
};

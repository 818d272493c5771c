// atcoder-cli has oj download a task's samples into `tests/`, or into the folder that `contest.acc.json` names.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { readSettings } from '../settings.js';
import { folderStore } from './files.js';
import type { SampleStore } from './store.js';

const schema = z.looseObject({
  tasks: z.array(
    z.looseObject({ directory: z.looseObject({ path: z.string(), testdir: z.string().optional() }).optional() }),
  ),
});

/** Undefined unless the task in `folder` has samples. */
export function findAtcoderCli(folder: string): SampleStore | undefined {
  const contest = path.dirname(folder);
  const file = path.join(contest, 'contest.acc.json');
  const tasks = existsSync(file) ? readSettings(file, JSON.parse, schema).tasks : [];
  const task = tasks.find(({ directory }) => directory && path.resolve(contest, directory.path) === folder);
  const store = folderStore(path.join(folder, task?.directory?.testdir ?? 'tests'));
  return store.samples.length > 0 ? store : undefined;
}

// Loads users' TypeScript files, and says what is wrong with one before any worker meets it.
import path from 'node:path';
import type { BuildFailure } from 'esbuild';
import * as z from 'zod';
import { describeThrow, messageOf, UserError } from '../base/errors.js';
import { parseWith } from '../base/files.js';
import { bundle, packagePath } from '../bundle.js';
import type { ProblemDefinition } from '../inputs/definition.js';
import { importDefault } from './modules.js';

const callable = z.custom<() => unknown>((value) => typeof value === 'function', 'must be a function');

const facts = {
  title: z.string().optional(),
  source: z.string().optional(),
  timeLimit: z.number().positive().optional(),
  memoryLimit: z.number().positive().optional(),
  samples: z.array(z.object({ input: z.string(), output: z.string() })).optional(),
  hints: z.array(callable).optional(),
  remark: callable.optional(),
  checker: z
    .union(
      [
        z.literal('tokens'),
        z.strictObject({ tolerance: z.number().nonnegative() }),
        z.strictObject({ testlib: z.string() }),
        callable,
      ],
      {
        error: "must be 'tokens', { tolerance }, { testlib } or a function",
      },
    )
    .optional(),
};
const withFormat = z.strictObject({ ...facts, format: callable });
const withArbitrary = z.strictObject({
  ...facts,
  arbitrary: z.custom((value) => value instanceof Object),
  print: callable,
  parse: callable,
});
const solver = z.strictObject({ solve: callable, cost: callable.optional(), tags: z.array(z.string()).optional() });

async function load(
  file: string,
  call: string,
  schemaFor: (exported: object) => z.ZodType,
): Promise<{ module: string; exported: unknown }> {
  const module = await bundle(file, { sourceMap: true }).catch((error: BuildFailure) => {
    const { location, text } = error.errors?.[0] ?? {};
    const place = location ? `${path.resolve(packagePath(), location.file)}:${location.line}` : file;
    throw new UserError(`${place}: ${text ?? messageOf(error)}`);
  });
  try {
    const exported = await importDefault<unknown>(module);
    if (typeof exported !== 'object' || !exported) throw new Error(`it must end in \`export default ${call}({ … })\``);
    parseWith(schemaFor(exported), exported);
    return { module, exported };
  } catch (error) {
    throw new UserError(`${file}: ${describeThrow(error)}`);
  }
}

export async function loadDefinition(
  file: string,
): Promise<{ module: string; definition: ProblemDefinition<unknown> }> {
  const { module, exported } = await load(file, 'problem', (definition) =>
    'arbitrary' in definition ? withArbitrary : withFormat,
  );
  return { module, definition: exported as ProblemDefinition<unknown> };
}

export const loadSolverModule = async (file: string): Promise<string> =>
  (await load(file, 'solver', () => solver)).module;

// The files of a problem that `new` makes from a format and the user's own oracle.

import path from 'node:path';
import { present, withoutUndefined } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { oneLine } from '../base/text.js';
import { companionsOf, keptFiles } from '../build/companions.js';
import { languageOf } from '../build/languages/index.js';
import { readUserFile } from '../build/source.js';
import { type ClassicOrigin, type Rules, signatureOf, unreadOf } from '../model/problem.js';
import { testlibFor } from './layout.js';
import { requireSamplesMatch } from './readers/classic.js';
import { samplesOfOrigin } from './samples/find.js';
import { statedJudgingOf } from './stated-judging.js';

export type Files = [file: string, content: string | Buffer][];

function copyOfProgram(include: readonly string[], source: string, target: string): Files {
  const file = target + path.extname(source);
  const companions = companionsOf(source, languageOf(source), present([...include, testlibFor(source, include)]));
  return [
    [file, readUserFile(source, LIMITS.sourceBytes)],
    ...keptFiles(file, companions).map(([name, bytes]): Files[number] => [path.join(path.dirname(file), name), bytes]),
  ];
}

function checkerOf({ checker, tolerance, ignoreCase, anyOrder, exact }: Rules, name: string): string | undefined {
  if (exact)
    throw new UserError(
      'a problem cannot keep --exact. Give new --oracle and --format in place of --from, and that flag to each check.',
    );
  if (checker) return `{ testlib: ${JSON.stringify(`_${name}-checker${path.extname(checker)}`)} }`;
  const fields = Object.entries(withoutUndefined({ tolerance, ignoreCase, anyOrder })).map(
    ([key, value]) => `${key}: ${value}`,
  );
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : undefined;
}

function commentOn(unread: readonly string[]): string {
  const lines = [
    'The format leaves out these sentences of the statement, which were not understood.',
    'If one limits the input, add its rule to the format, or give the problem a validator.',
    ...unread.map((sentence) => `- ${oneLine(sentence.replace(/\s+/g, ' '))}`),
  ];
  return unread.length > 0 ? lines.map((line) => `// ${line}\n`).join('') : '';
}

/** The paths are from the project's root. */
export function ownProblemFiles(name: string, origin: ClassicOrigin, include: readonly string[]): Files {
  const { format, oracle, moreOracles = [], checker, validator } = origin;
  if (!oracle && !origin.interactor) throw new UserError('a problem needs an oracle. Give it, as in --oracle brute.py');
  if (!oracle || origin.interactor)
    throw new UserError(
      'new cannot keep an interactor. Put it into a folder with the problem’s other programs, and use import.',
    );
  if (format === undefined)
    throw new UserError(
      "a problem needs a format that you vouch for. Give it, as in --format 'n:1..2e5; a[n]:0..1e9'; check prints a guess to start from.",
    );
  if (moreOracles.length > 1)
    throw new UserError('a problem has one oracle and one reference, so give --oracle at most twice');
  const { samples, limits = {}, ...editor } = samplesOfOrigin(origin);
  if (editor.checker && !checker && origin.tolerance === undefined)
    throw new UserError(
      `new cannot keep the checker that ${editor.checker.namedIn} names. Make it take the input, the output and the answer, check with --checker, and try again.`,
    );
  const stated = statedJudgingOf(origin);
  if (stated.manyAnswers)
    throw new UserError(
      `${origin.statement?.name} allows several answers (${JSON.stringify(stated.manyAnswers)}), so the problem needs a checker. Give it with --checker.`,
    );
  requireSamplesMatch(format, samples, signatureOf(origin));
  const answered = samples
    .filter(({ output }) => output !== undefined)
    .map(({ input, output }) => `    ${JSON.stringify({ input, output })},\n`);
  const fields = {
    timeLimit: origin.timeLimit ?? stated.seconds ?? limits.seconds,
    memoryLimit: origin.memoryLimit ?? stated.megabytes ?? limits.megabytes,
    signature: origin.signature && JSON.stringify(origin.signature),
    format: JSON.stringify(format),
    validator: validator && JSON.stringify(`_${name}-validator${path.extname(validator)}`),
    checker: checkerOf(
      {
        ...origin,
        tolerance: origin.tolerance ?? editor.tolerance ?? stated.tolerance,
        ignoreCase: origin.ignoreCase ?? stated.ignoreCase,
        anyOrder: origin.anyOrder ?? stated.anyOrder,
      },
      name,
    ),
    samples: answered.length > 0 ? `[\n${answered.join('')}  ]` : undefined,
  };
  const lines = Object.entries(withoutUndefined(fields)).map(([key, value]) => `  ${key}: ${value},\n`);
  return [
    [
      path.join('generators', `${name}.ts`),
      `import { problem } from 'banrye';\n\n${commentOn(unreadOf(origin))}export default problem({\n${lines.join('')}});\n`,
    ],
    ...copyOfProgram(include, oracle, path.join('oracles', name)),
    ...moreOracles.flatMap((second) => copyOfProgram(include, second, path.join('solvers', name, 'reference'))),
    ...(validator ? copyOfProgram(include, validator, path.join('generators', `_${name}-validator`)) : []),
    ...(checker ? copyOfProgram(include, checker, path.join('generators', `_${name}-checker`)) : []),
  ];
}

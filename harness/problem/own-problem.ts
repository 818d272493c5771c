// The files of a problem that `new` makes from a format and the user's own oracle.

import path from 'node:path';
import { present, withoutUndefined } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { oneLine } from '../base/text.js';
import { companionsOf, keptFiles } from '../build/companions.js';
import { languageOf } from '../build/languages/index.js';
import { readUserFile } from '../build/source.js';
import { shellQuote } from '../build/tools.js';
import { type ClassicOrigin, type Rules, type Sample, signatureOf, unreadOf } from '../model/problem.js';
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

/** How a problem is judged, as `new` keeps it. */
export interface KeptRules extends Rules, Pick<ClassicOrigin, 'flags'> {
  readonly ignoreLastLineBreak?: boolean;
}

/** The tests of a problem, and whether its last line break is left open. */
export interface KeptTests extends Pick<KeptRules, 'ignoreLastLineBreak'> {
  readonly samples: readonly Sample[];
}

function objectOf(values: object): string | undefined {
  const fields = Object.entries(withoutUndefined(values)).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : undefined;
}

const linesOf = (fields: object): string =>
  Object.entries(withoutUndefined(fields))
    .map(([key, value]) => `  ${key}: ${value},\n`)
    .join('');

/** The lines of a definition that state the rules, and the copies of the programs that those lines name. */
export function keptRules(name: string, rules: KeptRules, include: readonly string[]): { lines: string; files: Files } {
  const { validator, checker, tolerance, ignoreCase, anyOrder, exact, ignoreLastLineBreak, flags = {} } = rules;
  const [validatorCopy, checkerCopy] = Object.entries({ validator, checker }).map(([role, file]) =>
    file ? copyOfProgram(include, file, path.join('generators', `_${name}-${role}`)) : [],
  );
  const fileOf = ([[file]]: Files): string => path.basename(file);
  const lines = linesOf({
    validator: validator && JSON.stringify(fileOf(validatorCopy)),
    checker: objectOf(
      checker ? { testlib: fileOf(checkerCopy) } : { tolerance, ignoreCase, anyOrder, exact, ignoreLastLineBreak },
    ),
    flags: objectOf(flags),
  });
  return { lines, files: [...validatorCopy, ...checkerCopy] };
}

const GUESSED =
  '  // The format is a guess from the tests. Correct its bounds, and then delete the next line.\n  guessed: true,\n';

function commentOn(unread: readonly string[]): string {
  const lines = [
    'The format leaves out these sentences of the statement, which were not understood.',
    'If one limits the input, add its rule to the format, or give the problem a validator.',
    ...unread.map((sentence) => `- ${oneLine(sentence.replace(/\s+/g, ' '))}`),
  ];
  return unread.length > 0 ? lines.map((line) => `// ${line}\n`).join('') : '';
}

/** The paths are from the project's root. */
export function ownProblemFiles(
  name: string,
  origin: ClassicOrigin,
  { samples, ignoreLastLineBreak }: KeptTests,
  include: readonly string[],
): Files {
  const { format, oracle, moreOracles = [], checker, exact } = origin;
  if (!oracle && !origin.interactor) throw new UserError('a problem needs an oracle. Give it, as in --oracle brute.py');
  if (!oracle || origin.interactor)
    throw new UserError(
      'new cannot keep an interactor. Put it into a folder with the problem’s other programs, and use import.',
    );
  if (format === undefined)
    throw new UserError(
      `a problem needs a format that you vouch for. Give it, as in --format ${shellQuote('n:1..2e5; a[n]:0..1e9')}; check prints a guess to start from.`,
    );
  if (moreOracles.length > 1)
    throw new UserError('a problem has one oracle and one reference, so give --oracle at most twice');
  const { limits = {}, ...editor } = samplesOfOrigin(origin);
  if (editor.checker && !checker && !exact && origin.tolerance === undefined)
    throw new UserError(
      `new cannot keep the checker that ${editor.checker.namedIn} names. Make it take the input, the output and the answer, check with --checker, and try again.`,
    );
  const stated = statedJudgingOf(origin);
  if (stated.manyAnswers)
    throw new UserError(
      `${origin.statement?.name} allows several answers (${JSON.stringify(stated.manyAnswers)}), so the problem needs a checker. Give it with --checker.`,
    );
  requireSamplesMatch(format, samples, signatureOf(origin));
  const tolerance = origin.tolerance ?? (exact ? undefined : editor.tolerance) ?? stated.tolerance;
  const [ignoreCase, anyOrder] = [origin.ignoreCase ?? stated.ignoreCase, origin.anyOrder ?? stated.anyOrder];
  const rules = keptRules(name, { ...origin, tolerance, ignoreCase, anyOrder, ignoreLastLineBreak }, include);
  const tests = samples.map(({ name, input, output }) => `    ${JSON.stringify({ name, input, output })},\n`);
  const body = [
    linesOf({
      timeLimit: origin.timeLimit ?? stated.seconds ?? limits.seconds,
      memoryLimit: origin.memoryLimit ?? stated.megabytes ?? limits.megabytes,
      signature: origin.signature && JSON.stringify(origin.signature),
      format: JSON.stringify(format),
    }),
    origin.isGuessed && !origin.statement?.reading ? GUESSED : '',
    rules.lines,
    linesOf({ samples: tests.length > 0 ? `[\n${tests.join('')}  ]` : undefined }),
  ];
  return [
    [
      path.join('generators', `${name}.ts`),
      `import { problem } from 'banrye';\n\n${commentOn(unreadOf(origin))}export default problem({\n${body.join('')}});\n`,
    ],
    ...copyOfProgram(include, oracle, path.join('oracles', name)),
    ...moreOracles.flatMap((second) => copyOfProgram(include, second, path.join('solvers', name, 'reference'))),
    ...rules.files,
  ];
}

// Settles what a file is checked against when the command names programs, and no problem.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import type { Selection } from '../engine/enter.js';
import { type Remembered, recall } from '../findings/remembered.js';
import { type ClassicOrigin, type Sample, signatureOf } from '../model/problem.js';
import type { Candidate } from '../problem/candidate.js';
import { classicOrigin, oraclesOf } from '../problem/classic-origin.js';
import { requireSamplesMatch } from '../problem/readers/classic.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { amended } from './amend.js';
import { earlierFindings } from './earlier-findings.js';
import { requireOraclesTakeJson, withFunction, withSettledTypes } from './function.js';
import { doubtedSamples, withGuessedFormat } from './guess.js';
import { objectionToCases, requireSameProblem } from './memory.js';
import type { Settling } from './settling.js';
import { functionLines, modelLines, openLines, statedLines } from './source-lines.js';
import { withStatement } from './statement.js';

const RULE_FLAGS = [
  ['validator', '--validator'],
  ['checker', '--checker'],
  ['interactor', '--interactor'],
  ['tolerance', '--tolerance'],
  ['ignoreCase', '--ignore-case'],
  ['exact', '--exact'],
  ['function', '--function'],
  ['anyOrder', '--any-order'],
  ['timeLimit', '--time-limit'],
  ['memoryLimit', '--memory-limit'],
] as const;

export interface FileCheck extends Settling {
  readonly candidate: Candidate;
  say(line: string): void;
}

/** Gives the origin a format or a generator: the one that is stated or remembered, a statement's, or a guess. */
export async function withSettledCases(
  check: Settling,
  stated: ClassicOrigin,
  remembered: Remembered | undefined,
): Promise<{ origin: ClassicOrigin; recallsCases: boolean; doubted: readonly Sample[] }> {
  const { reports, candidate, flags } = check;
  let origin = withFunction(stated, check);
  let recallsCases =
    !flags.generator && flags.format === undefined && (origin.format ?? origin.generator) !== undefined;
  const objection = candidate && remembered && recallsCases && (await objectionToCases(check, origin, remembered));
  if (objection) {
    const what = origin.generator ? 'generator' : 'format';
    check.notice(`the remembered ${what} is not used, since ${objection}. It was ${origin.format ?? origin.generator}`);
    origin = {
      ...classicOrigin(candidate.file, { ...flags, oracles: oraclesOf(origin), samples: origin.samples }),
      statement: origin.statement,
      signature: origin.signature,
      author: origin.author,
    };
    recallsCases = false;
  }
  origin = withSettledTypes(await withStatement(check, origin, remembered));
  requireOraclesTakeJson(origin);
  if (
    origin.author === 'model' &&
    !flags.oracles &&
    remembered?.origin.statement?.hash !== origin.statement?.hash &&
    origin.statement
  )
    throw new UserError(
      `the remembered judges were written for another statement than ${origin.statement.name} is now. Give --ask again, or --oracle.`,
    );
  if ((origin.format ?? origin.generator) === undefined)
    origin = await withGuessedFormat((await check.session()).preparation, check, origin);
  const { samples } = samplesOfOrigin(origin);
  if (origin.format !== undefined) requireSamplesMatch(origin.format, samples, signatureOf(origin));
  const doubted = doubtedSamples(reports, origin);
  return {
    origin: amended({ ...origin, doubted: doubted.length > 0 ? doubted.map(({ name }) => name) : undefined }, samples),
    doubted,
    recallsCases,
  };
}

export async function selectionOfFile(check: FileCheck): Promise<Selection & { origin: ClassicOrigin }> {
  const { reports, candidate, flags, input, say } = check;
  const remembered = recall(reports, candidate.file);
  const stated = classicOrigin(candidate.file, flags, remembered?.origin);
  const { origin, recallsCases, doubted } = await withSettledCases(check, stated, remembered);
  if (remembered && !flags.oracles && origin.oracle) {
    await requireSameProblem(await check.session(), origin, candidate, remembered);
    say(
      `Oracle, as remembered: ${oneLine(
        oraclesOf(origin)
          .map((file) => path.basename(file))
          .join(', '),
      )}`,
    );
  }
  const recalled = RULE_FLAGS.filter(([rule]) => origin[rule] !== undefined && flags.rules[rule] === undefined).map(
    ([rule, flag]) => (origin[rule] === true ? flag : `${flag} ${path.basename(String(origin[rule]))}`),
  );
  if (recalled.length > 0) say(`Also as remembered: ${oneLine(recalled.join(' '))}`);
  for (const line of [...modelLines(origin), ...functionLines(origin), ...statedLines(origin)]) say(line);
  const inferred = origin.statement?.reading
    ? ', from the statement'
    : origin.isGuessed && ', guessed from the samples';
  const how = inferred || (recallsCases ? ', as remembered' : '');
  if (origin.format !== undefined) say(`Format${how}: ${oneLine(origin.format)}`);
  else if (recallsCases) say(`Generator${how}: ${oneLine(path.basename(origin.generator ?? ''))}`);
  for (const line of openLines(origin)) say(line);
  return {
    origin,
    candidates: [candidate],
    input,
    earlier: earlierFindings(reports, candidate, origin),
    guessedInputs: doubted.map((sample) => sample.input),
  };
}

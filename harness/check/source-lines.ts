// The lines that say where a problem's format and judging come from.

import path from 'node:path';
import { present } from '../base/collections.js';
import { counted, oneLine } from '../base/text.js';
import { quotedSentence, unreadNotes } from '../explain/wording.js';
import { type ClassicOrigin, modelFolderOf, signatureOf } from '../model/problem.js';
import { changedParameterOf } from '../model/signature.js';
import { oraclesOf } from '../problem/classic-origin.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { statedJudgingOf } from '../problem/stated-judging.js';

/** What the statement leaves open of the format. */
export function openLines(origin: ClassicOrigin): string[] {
  const { reading, unread = [] } = origin.statement ?? {};
  const fields = reading?.guessed.join(', ');
  const how =
    samplesOfOrigin(origin).samples.length > 0
      ? 'Guessed from the samples'
      : 'Guessed, with no bound and no sample to go by';
  return [...(fields ? [`${how}: ${fields}`] : []), ...unreadNotes(unread)].map(oneLine);
}

export function modelLines(origin: ClassicOrigin): string[] {
  const folder = modelFolderOf(origin);
  if (!folder) return [];
  const names = present([...oraclesOf(origin), origin.validator, origin.checker])
    .filter((file) => path.dirname(file) === folder)
    .map((file) => path.basename(file));
  return [oneLine(`Judges, written by a model: ${names.join(', ')} in ${folder}`)];
}

export function functionLines(origin: ClassicOrigin): string[] {
  const signature = signatureOf(origin);
  const changed = signature && !signature.returns && signature.parameters[changedParameterOf(signature)];
  return signature
    ? [oneLine(`Function: ${origin.signature}${changed ? `, judged by what it makes of ${changed.name}` : ''}`)]
    : [];
}

/** What else is taken from the statement. */
export function statedLines(origin: ClassicOrigin): string[] {
  if (!origin.statement) return [];
  const { name, samples } = origin.statement;
  const { seconds, megabytes, tolerance, ignoreCase, anyOrder, manyAnswers } = statedJudgingOf(origin);
  const taken = [
    samples.length > 0 && counted(samples.length, 'sample'),
    seconds && `a time limit of ${seconds} s`,
    megabytes && `a memory limit of ${megabytes} MB`,
    tolerance && `a tolerance of ${tolerance.toExponential()}`,
    ignoreCase && 'any letter case',
    anyOrder && 'any order of the result',
  ].filter(Boolean);
  return [
    `Statement: ${name}${taken.length > 0 ? `, which gives ${new Intl.ListFormat('en-GB').format(taken.map(String))}` : ''}`,
    ...(manyAnswers
      ? [
          `A checker is needed, since several answers are right: ${quotedSentence(manyAnswers)} Without --checker, no output is compared. If only one answer is right, give --exact.`,
        ]
      : []),
  ].map(oneLine);
}

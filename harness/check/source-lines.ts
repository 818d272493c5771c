// The lines that say where a problem's format and judging come from.

import { counted, oneLine } from '../base/text.js';
import { quotedSentence, unreadNotes } from '../explain/wording.js';
import { type ClassicOrigin, signatureOf } from '../model/problem.js';
import { changedParameterOf } from '../model/signature.js';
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

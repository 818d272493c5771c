// Under a guessed format, the oracle's behaviour is the only sign that a case is illegal. So no program is run on a
// case that the oracle cannot answer, or answers as it never does to a sample.

import type { Sample } from '../model/problem.js';
import { warm } from './question.js';
import { type Answer, hasAnswer, type Truth } from './truth.js';

/** The numbers that programs take for "no way", with a little added. */
const INFINITY =
  /(?<!\d)(?:[129]0{6,}\d{2,3}|9{8,}|987654\d{3}|214748\d{4}|106110\d{4}|92233720368547\d{5}|45574308887988\d{5})(?!\d)/;

/** What an answer may have that gives an impossible input away. */
const ODDITIES: readonly RegExp[] = [
  /^\s*$/,
  /(?<!\S)-(?!1\s|1$)\d/,
  /(?<!\S)-?(nan|inf|infinity)(?!\S)/i,
  INFINITY,
  /[^\P{Cc}\s]|\uFFFD/u,
];

/** The oddities that no sample has. A negative or a large number in an input makes one in an answer usual. */
async function telltalesOf(truth: Truth, samples: readonly Sample[]): Promise<RegExp[]> {
  const cases = samples
    .filter(({ output }) => output === undefined)
    .map(({ input }) => ({ text: input, value: input }));
  const { answers } = await truth.answer(cases, warm('sample'));
  const usual = [
    ...answers.filter(hasAnswer).map(({ expected }) => expected),
    ...samples.flatMap(({ output }) => output ?? []),
    ...(samples.some(({ input }) => /-\d/.test(input)) ? ['-2'] : []),
    ...(samples.some(({ input }) => /\d{4}/.test(input)) ? ['1000000000'] : []),
  ];
  return ODDITIES.filter((oddity) => !usual.some((answer) => oddity.test(answer)));
}

export function withGuessedInputs(truth: Truth, samples: readonly Sample[]): Truth {
  let telltales: RegExp[] | undefined;
  const isSound = (answer: Answer): boolean =>
    answer === 'discarded' ||
    answer === 'illegal' ||
    (hasAnswer(answer) && !telltales?.some((oddity) => oddity.test(answer.expected)));
  return {
    solvers: truth.solvers,
    async answer(cases, question) {
      const said = await truth.answer(cases, question);
      if (question.effort === 'sample') return said;
      telltales ??= await telltalesOf(truth, samples);
      return {
        answers: said.answers.map((answer) => (isSound(answer) ? answer : 'maybe-illegal')),
        faults: said.faults.filter(({ who, code }) => who !== 'oracle' || code === 'unsound'),
      };
    },
  };
}

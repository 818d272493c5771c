// Where several outputs are right and no checker says which, a difference from the oracle proves nothing.

import { isAnswered, type Truth, withoutAnswer } from './truth.js';

/** The oracle is still asked, since it may know a case to be illegal. Programs run for crashes and limits alone. */
export const withManyAnswers = (truth: Truth): Truth => ({
  solvers: truth.solvers,
  async answer(cases, question) {
    const { answers, faults } = await truth.answer(cases, question);
    return {
      answers: answers.map((answer, at) =>
        isAnswered(answer) || answer === 'disputed' ? withoutAnswer(cases[at], 'many-answers') : answer,
      ),
      faults: faults.filter(({ code }) => code !== 'unsound'),
    };
  },
});

// A brute force that finds no answer often runs off its end, and returns nothing. That is no answer to hold a program to.

import { hasAnswer, type Truth } from './truth.js';

export const withoutNullResults = (truth: Truth): Truth => ({
  solvers: truth.solvers,
  async answer(cases, question) {
    const { answers, faults } = await truth.answer(cases, question);
    return {
      answers: answers.map((answer) => (hasAnswer(answer) && answer.expected === 'null\n' ? 'maybe-illegal' : answer)),
      faults,
    };
  },
});

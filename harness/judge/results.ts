// What a function that is an oracle returns is not always an answer to hold a program to.

import { resultTypeOf, type Signature } from '../model/signature.js';
import { type Answer, hasAnswer, type Truth, withoutAnswer } from './truth.js';

const hasWideInteger = (text: string): boolean =>
  text.match(/(?<![\d."])\d{16,}/g)?.some((digits) => !Number.isSafeInteger(Number(digits))) === true;

const passes32Bits = (text: string): boolean =>
  text.match(/(?<![\d.])-?\d{10,}/g)?.some((digits) => (Number(digits) | 0) !== Number(digits)) === true;

/** `rounds` is for an oracle whose numbers are doubles, as JavaScript's are. */
export function withSoundResults(truth: Truth, signature: Signature, rounds: boolean): Truth {
  const sifted = (answer: Answer): Answer => {
    if (!hasAnswer(answer)) return answer;
    // A brute force that finds no answer often runs off its end.
    if (answer.expected === 'null\n') return 'no-result';
    // A judge with this signature can have no such test.
    if (resultTypeOf(signature).base === 'int' && passes32Bits(answer.expected))
      return withoutAnswer(answer, 'unfit-result');
    const isRounded = rounds && (hasWideInteger(answer.text) || hasWideInteger(answer.expected));
    return isRounded ? withoutAnswer(answer, 'oracle-unsound') : answer;
  };
  return {
    solvers: truth.solvers,
    async answer(cases, question) {
      const { answers, faults } = await truth.answer(cases, question);
      return { answers: answers.map(sifted), faults };
    },
  };
}

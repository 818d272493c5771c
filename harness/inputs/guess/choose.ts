// Picks one of the guesses that read the samples.

import type { Host, Program } from '../../exec/program.js';
import { type Ending, endingOf } from './ending.js';
import { type Clues, framesOf, guessOf } from './guess.js';
import { type Proposal, usingTrial } from './trial.js';

const MOST_GUESSES = 8;

/** Each is made only when it is asked for, since its facts take time to find. */
function* guessesOf(clues: Clues, ending: Ending): Generator<Proposal, undefined> {
  for (const frame of framesOf(clues, ending).slice(0, MOST_GUESSES)) yield { notation: guessOf(frame, clues.samples) };
}

/** The guess that suits the oracle best, if any does. With no oracle it is the likeliest. */
export async function chooseGuess(clues: Clues, host: Host, oracle: Program | undefined): Promise<string | undefined> {
  const texts = clues.samples.map(({ input }) => input);
  if (!oracle) return guessesOf(clues, await endingOf(texts)).next().value?.notation;
  return usingTrial(host, oracle, async (trial) => {
    await trial.learn(texts);
    const guesses = guessesOf(clues, await endingOf(texts, trial.takesMore));
    return (await trial.choose(guesses, clues.samples))?.chosen.notation;
  });
}

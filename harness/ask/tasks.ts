// What a worker does to compare a model's brute forces.

import { Budget } from '../base/clock.js';
import { present } from '../base/collections.js';
import { taskKind } from '../engine/worker/task.js';
import { placesFrom } from '../format/schedule.js';
import { warm } from '../judge/question.js';
import { isAnswered } from '../judge/truth.js';
import { compareInputs } from '../model/case.js';

const COMPARED = { cases: 500, seconds: 2 };

/** The smallest of the first drawn inputs on which the brute forces differ, if there is one. */
export const DISPUTED_INPUT = taskKind('disputed-input', async ({ inputs, judges }, _: null) => {
  const budget = new Budget(COMPARED.seconds);
  const disputed: string[] = [];
  for (let from = 0; from < COMPARED.cases && !budget.isSpent; from = 2 * from + 1) {
    const drawn = present(await inputs.draw('compared', 'small', placesFrom(from, from + 1)));
    const answers = (await judges.answerAll(drawn, warm('small'))).filter(isAnswered);
    disputed.push(...answers.filter(({ dispute }) => dispute).map(({ text }) => text));
  }
  return disputed.sort(compareInputs).at(0);
});

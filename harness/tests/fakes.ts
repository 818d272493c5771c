// Stand-ins for unit tests: a clock that the test drives, and failures that no program had to show.
import { draftOf } from '../findings/draft.js';
import { UNEXPLAINED } from '../model/explanation.js';

export class DrivenClock {
  seconds = 0;
  tickers = new Set();

  now = () => this.seconds;
  date = () => 1000 * this.seconds;

  every(_, tick) {
    this.tickers.add(tick);
    return () => this.tickers.delete(tick);
  }

  /** Moves on by one step, with a single tick at its end. */
  jump(seconds) {
    this.seconds += seconds;
    for (const tick of this.tickers) tick();
  }
}

export const failure = (input, more = {}) => ({
  verdict: 'WA',
  input,
  expected: '1\n',
  actual: '2\n',
  judgedBy: 'oracle',
  tags: [],
  detail: '',
  place: '',
  stderr: '',
  seconds: 0,
  ...more,
});

export const accused = (more = {}) => ({
  problem: 'sum',
  candidate: 'kim.js',
  hash: 'one',
  language: 'javascript',
  run: { id: 'tonight', seed: '1' },
  timeFactor: 1,
  legalityOf: () => 'format',
  ...more,
});

export const draft = (failed, who = {}) =>
  draftOf(accused(who), { failure: failed, finished: true, explanation: UNEXPLAINED }, 'earlier', '/reports');

import type { Editor } from '../../format/inputs.js';
import { pick, type Stream } from '../../format/random.js';
import type { Edit } from '../../format/tape.js';
import { type Answer, hasAnswer } from '../../judge/truth.js';
import type { Case } from '../../model/case.js';
import { resized, withOtherValues } from '../../shrink/mutate.js';

/** Past this share of one answer, cases are steered away from it. */
const SKEWED = 0.8;
const LEAST_COUNTED = 100;
const MOST_ANSWERS = 200;
const LONGEST_ANSWER = 200;
const POOL_SIZE = 64;

/** The answer that most small cases have. */
export interface CommonAnswer {
  readonly text: string;
  /** Its share of all small cases, the steered ones included. */
  readonly share: number;
}

/** A file of several tests that all say NO has the answer NO. */
const keyOf = (answer: string): string =>
  answer.length > LONGEST_ANSWER ? '' : [...new Set(answer.trim().split('\n'))].join('\n');

/** Counts the answers to small cases, and keeps cases with a rare one to make more of. */
export class RareAnswers {
  private readonly counts = new Map<string, number>();
  private total = 0;
  private commonest = '';
  private isSkewed = false;
  private pool: { key: string; text: string }[] = [];
  private latest = '';

  /** Undefined unless one answer has drowned the others. */
  get common(): CommonAnswer | undefined {
    return this.isSkewed ? { text: this.commonest, share: this.countOf(this.commonest) / this.total } : undefined;
  }

  count(answers: readonly Answer[]): void {
    // A problem with varied answers shows that early, and then costs nothing more.
    if (this.total > 5 * LEAST_COUNTED && !this.isSkewed) return;
    for (const answered of answers.filter(hasAnswer)) {
      const key = keyOf(answered.expected);
      this.total++;
      if (key && (this.counts.has(key) || this.counts.size < MOST_ANSWERS)) this.counts.set(key, this.countOf(key) + 1);
      if (this.countOf(key) > this.countOf(this.commonest)) this.commonest = key;
      if (key === this.commonest) this.latest = answered.text;
      if (key !== this.commonest || this.total < LEAST_COUNTED) this.pool.push({ key, text: answered.text });
    }
    if (this.total >= LEAST_COUNTED)
      this.pool = this.pool.filter(({ key }) => key !== this.commonest).slice(-POOL_SIZE);
    this.isSkewed ||= this.total >= LEAST_COUNTED && this.countOf(this.commonest) > SKEWED * this.total;
  }

  /** Small changes to cases with a rare answer. */
  async vary(editor: Editor, random: Stream, count: number): Promise<(Case | undefined)[]> {
    const edits: Edit[] = [];
    while (edits.length < count && this.latest) {
      const tape = await editor.read(pick(random, this.pool)?.text ?? this.latest);
      if (!tape || tape.rigid) break;
      for (let each = 0; each < 4; each++)
        edits.push(
          random() < 0.25
            ? resized(random, tape, random() < 0.6)
            : withOtherValues(random, tape, 1 / tape.entries.length),
        );
    }
    return editor.write(edits.slice(0, count));
  }

  private countOf(key: string): number {
    return this.counts.get(key) ?? 0;
  }
}

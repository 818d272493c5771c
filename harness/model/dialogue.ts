import { z } from 'zod';
import { counted } from '../base/text.js';
// What a candidate and an interactor said to each other.

export const turnSchema = z.object({ from: z.enum(['interactor', 'candidate']), text: z.string() });
/** All that one side sent before the other spoke again. */
export type Turn = z.infer<typeof turnSchema>;

/** The start and the end of a dialogue. `omitted` turns stand before the last `LAST_TURNS`. */
export const dialogueSchema = z.object({ turns: z.array(turnSchema), omitted: z.number() });
export type Dialogue = z.infer<typeof dialogueSchema>;

const FIRST_TURNS = 60;
const LAST_TURNS = 20;
const LONGEST_TURN = 2000;
export const DIALOGUE_FILE = 'dialogue.txt';

export function dialogueOf(all: readonly Turn[]): Dialogue {
  const omitted = Math.max(0, all.length - FIRST_TURNS - LAST_TURNS);
  const turns = all
    .toSpliced(FIRST_TURNS, omitted)
    .map(({ from, text }) => ({ from, text: text.length > LONGEST_TURN ? `${text.slice(0, LONGEST_TURN)}…` : text }));
  return { turns, omitted };
}

export const saidBy = (side: Turn['from'], turns: readonly Turn[]): string =>
  turns.flatMap(({ from, text }) => (from === side ? [text] : [])).join('');

const SPEAKERS = { interactor: 'interactor', candidate: '   program' };

/** One line for each line that was sent. */
export function dialogueText({ turns, omitted }: Dialogue): string {
  const parts = turns.map(({ from, text }) =>
    text
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `${SPEAKERS[from]}: ${line}\n`)
      .join(''),
  );
  return parts.toSpliced(FIRST_TURNS, 0, omitted > 0 ? `… ${counted(omitted, 'more turn')} …\n` : '').join('');
}

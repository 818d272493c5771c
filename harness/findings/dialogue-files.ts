import path from 'node:path';
import type { Turn } from '../model/dialogue.js';
import { DIALOGUE_FILE, dialogueText, saidBy } from '../model/dialogue.js';
import type { InteractorPlan } from '../problem/plan.js';

// The files and the command with which a finding of an interactive problem repeats its dialogue.

const INTERACTOR_FOLDER = 'interactor';
const REPLIES_FILE = 'replies.txt';
/** Passes lines on, and shows them. */
const SHOW = `show() { while IFS= read -r l || [ -n "$l" ]; do printf '%s: %s\\n' "$1" "$l" >&2; printf '%s\\n' "$l"; done; }`;

/** `run` is a command that builds and runs the candidate. An interactor in TypeScript is stood in for by its replies. */
export function repeatingDialogue(
  run: string | undefined,
  turns: readonly Turn[],
  interactor: InteractorPlan | undefined,
): { command?: string; files: Record<string, string> } {
  const whole = { [DIALOGUE_FILE]: dialogueText({ turns: [...turns], omitted: 0 }) };
  if (interactor?.kind !== 'program')
    return {
      command: run && `${run} < ${REPLIES_FILE}`,
      files: { ...whole, [REPLIES_FILE]: saidBy('interactor', turns) },
    };
  const { files, shell } = interactor.standalone;
  const prepare = `i=$(mktemp -d) && cp -R ${INTERACTOR_FOLDER}/. "$i" && cp case.in "$i"/input && cp case.out "$i"/answer && mkfifo "$i"/pipe`;
  return {
    command:
      run &&
      `(${SHOW}; ${prepare} && (cd "$i" && ${shell}) < "$i"/pipe | show interactor | ${run} | show '   program' > "$i"/pipe)`,
    files: {
      ...whole,
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [path.join(INTERACTOR_FOLDER, name), text])),
    },
  };
}

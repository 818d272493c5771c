import path from 'node:path';
import { system } from '../exec/system/index.js';
import type { Standalone } from '../exec/system/shell.js';
import type { Turn } from '../model/dialogue.js';
import { DIALOGUE_FILE, dialogueText, saidBy } from '../model/dialogue.js';
import type { InteractorPlan } from '../problem/plan.js';

// The files and the command with which a finding of an interactive problem repeats its dialogue.

const INTERACTOR_FOLDER = 'interactor';
const REPLIES_FILE = 'replies.txt';
const INTERACTOR_COPIES: Standalone['copies'] = [
  { from: INTERACTOR_FOLDER, to: '.', isFolder: true },
  { from: 'case.in', to: 'input' },
  { from: 'case.out', to: 'answer' },
];

/** An interactor in TypeScript is stood in for by its replies. */
export function repeatingDialogue(
  candidate: Standalone | undefined,
  turns: readonly Turn[],
  interactor: InteractorPlan | undefined,
): { command?: string; files: Record<string, string> } {
  const standalone = interactor?.kind === 'program' ? interactor.standalone : undefined;
  const partner = standalone ? { copies: INTERACTOR_COPIES, line: standalone.shell } : REPLIES_FILE;
  const partnerFiles = standalone
    ? Object.entries(standalone.files).map(([name, text]) => [path.join(INTERACTOR_FOLDER, name), text])
    : [[REPLIES_FILE, saidBy('interactor', turns)]];
  const repetition = candidate && system.shell.repeat(candidate, partner);
  return {
    command: repetition?.command,
    files: {
      [DIALOGUE_FILE]: dialogueText({ turns: [...turns], omitted: 0 }),
      ...Object.fromEntries(partnerFiles),
      ...repetition?.files,
    },
  };
}

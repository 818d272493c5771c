import { excerpt, oneLine, visible } from '../base/text.js';
import { locationText } from '../explain/location.js';
import { shownOutputs } from '../explain/spacing.js';
import { isStderrShown } from '../explain/stderr.js';
import {
  assumesNote,
  causeNote,
  differenceNote,
  guessNote,
  judgeNote,
  proviso,
  stepLines,
  traitNote,
  unreadNotes,
  VERDICT_NAMES,
} from '../explain/wording.js';
import { DIALOGUE_FILE, dialogueText } from '../model/dialogue.js';
import { shownNote, UNFINISHED } from '../model/explanation.js';
import type { Finding } from '../model/finding.js';
import type { FaultLocation } from '../model/location.js';
import { PATCH_FILE } from '../model/location.js';
import { judgesOf, unreadOf } from '../model/problem.js';

const ticksBeyond = (text: string, least: number): string =>
  '`'.repeat(Math.max(least, ...[...text.matchAll(/`+/g)].map(([run]) => run.length + 1)));

const inline = (text: string): string => {
  const [ticks, pad] = [ticksBeyond(text, 1), text.includes('`') ? ' ' : ''];
  return `${ticks}${pad}${oneLine(text)}${pad}${ticks}`;
};

const prose = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&~|#]/g, '\\$&');

/** A note may end with a format or with a tool's message, and so with no full stop. */
const sentence = (text: string): string => prose(/[.?!]$/.test(text) ? text : `${text}.`);

const fenced = (text: string, language = 'text'): string =>
  `${ticksBeyond(text, 3)}${language}\n${visible(text)}\n${ticksBeyond(text, 3)}`;

function section(title: string, whole: string, file: string, mostLines = 40): string {
  const { text, isCut } = excerpt(whole, mostLines, 300);
  return `**${title}**\n\n${text === '' ? '(nothing)' : fenced(text)}${isCut ? `\n\nCut short; the whole is in \`${file}\`.` : ''}`;
}

function locationSection(location: FaultLocation): string {
  const { title, diff, remarks } = locationText(location);
  const next = location.partialEdit?.next;
  return [
    `## ${title}`,
    diff.length > 0 && `${fenced(diff.join('\n'), 'diff')}\n\nThe edit is in \`${PATCH_FILE}\`.`,
    remarks.map(prose).join(' '),
    next && section('The next input', next.input, 'finding.json'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A finding's README, fit to be pasted into a forum post. */
export function findingPage(finding: Finding): string {
  const { record, input } = finding;
  const { expected, actual } = shownOutputs(record.verdict, finding);
  const { explanation, verdict, location } = record;
  const { neighbour, shared, steps, notes } = explanation;
  const judges = judgesOf(record.checked?.origin);
  // The hot line ends with code, so it is a paragraph of its own.
  const hotLine = verdict === 'TLE' && causeNote(record);
  const remarks = [
    record.status === 'fixed' && 'This is fixed: the program passes this input now.',
    record.detail && `The verdict in detail: ${record.detail}.`,
    guessNote(record),
    assumesNote(record),
    differenceNote(finding),
    !hotLine && causeNote(record),
    ...notes.map(shownNote),
    record.adapted && `The copy that was built was adapted: ${record.adapted}.`,
    record.shrinking === 'unfinished' && UNFINISHED,
    judgeNote(record),
  ];
  const parts = [
    `# ${inline(record.candidate)} ${judges ? `against ${inline(judges)}` : `on ${inline(record.problem)}`}: ${VERDICT_NAMES[verdict]} (${verdict})${prose(proviso(record))}`,
    record.call && section('Call', record.call, 'case.in'),
    section('Input', input, 'case.in'),
    ...(record.dialogue
      ? [section('Dialogue', dialogueText(record.dialogue), DIALOGUE_FILE, 100)]
      : [section('Expected', expected, 'case.out'), section('Actual', actual, 'actual.txt')]),
    isStderrShown(record) && section('Standard error', record.stderr, 'finding.json'),
    hotLine && prose(hotLine),
    remarks.flatMap((remark) => (remark ? [sentence(remark)] : [])).join(' '),
    ...unreadNotes(unreadOf(record.checked?.origin)).map(prose),
    location && locationSection(location),
    shared.length > 0 &&
      `## What failing cases share\n\n${shared.map((trait) => `- ${prose(traitNote(trait))}`).join('\n')}`,
    neighbour &&
      `## A passing input\n\nIt differs in one value: ${prose(neighbour.change.slice(0, 200))}.\n\n${fenced(neighbour.input.trimEnd())}`,
    steps.length > 0 && `## How the answer comes about\n\n${fenced(stepLines(steps).join('\n'))}`,
    record.snippet &&
      `## Repeat the call\n\nPut this into the file, after the function:\n\n${fenced(record.snippet.trimEnd(), record.language)}`,
    record.command && `## See it yourself\n\nIn the folder of this file:\n\n${fenced(record.command, 'sh')}`,
    `Found by banrye with seed ${inline(record.seed)}; finding \`${record.id}\`.`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

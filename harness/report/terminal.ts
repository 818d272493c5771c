import path from 'node:path';
import picocolors from 'picocolors';
import { slashed } from '../base/files.js';
import { counted, duration, excerpt, grouped, oneLine, runOn, visible } from '../base/text.js';
import { shellQuote } from '../build/tools.js';
import { locationText } from '../explain/location.js';
import { shownOutputs } from '../explain/spacing.js';
import { isStderrShown } from '../explain/stderr.js';
import {
  assumesNote,
  causeNote,
  caveatOf,
  differenceNote,
  headline,
  judgeNote,
  proviso,
  stepLines,
  traitNote,
  triedLines,
  unreadNotes,
  withOwnName,
} from '../explain/wording.js';
import type { Group } from '../model/class.js';
import type { Dialogue } from '../model/dialogue.js';
import { DIALOGUE_FILE, dialogueOf, dialogueText } from '../model/dialogue.js';
import { NOTES, shownNote } from '../model/explanation.js';
import type { Finding } from '../model/finding.js';
import { unreadOf } from '../model/problem.js';
import { generatedCasesIn, isReference, type Located, type Replayed, type Result } from '../model/result.js';
import type { CandidateRecord, RunRecord } from '../model/run.js';
import { type Failure, hasExpected, type Verdict } from '../model/verdict.js';
import { isGap, isOfProblem, isRejection, problemWarningsIn } from '../model/warning.js';

const MOST_STEP_LINES = 60;
const MOST_DIALOGUE_LINES = 40;
/** What is redrawn in place must fit a screen of 24 lines. */
const PREVIEW_LINES = { input: 10, output: 3 };
/** A TLE takes `lines`, of which `around` are its headline, its folder and the hint at --locate. */
const SLOW = { lines: 10, around: 3, longInput: 3, columns: 80 };

/** Where no answer was compared, there is no OK to give. */
const labelOf = ({ verdict, evidence }: Result): string => (evidence === 'none' ? 'NOT JUDGED' : verdict);

/** Turns results into lines. All that comes from a user's file goes through `visible`. */
export class Terminal {
  private readonly colors: ReturnType<typeof picocolors.createColors>;

  /** Paths are shown relative to `here`. */
  constructor(
    isTerminal: boolean,
    private readonly here: string,
  ) {
    this.colors = picocolors.createColors(isTerminal && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
  }

  path(file: string): string {
    const relative = path.relative(this.here, file);
    return oneLine(slashed(relative).startsWith('../..') ? file : relative || '.');
  }

  async table(
    rows: readonly (readonly string[])[],
    paint: (cell: string, row: number, column: number) => string = (cell) => cell,
  ): Promise<string[]> {
    // It is slow to load, and `check` prints no table.
    const { default: stringWidth } = await import('string-width');
    const cells = rows.map((row) => row.map(oneLine));
    const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => stringWidth(row[column]))));
    return cells.map((row, at) =>
      row
        .map(
          (cell, column) =>
            (at === 0 ? this.colors.dim(cell) : paint(cell, at - 1, column)) +
            ' '.repeat(widths[column] - stringWidth(cell)),
        )
        .join('  ')
        .trimEnd(),
    );
  }

  private paint(text: string, { verdict, unexpected, evidence }: Result): string {
    return this.colors[unexpected ? 'red' : verdict === 'OK' && evidence === 'full' ? 'green' : 'yellow'](text);
  }

  private block(label: string, whole: string, file?: string, mostLines = 20, columns = 160): string[] {
    const { text, isCut } = excerpt(whole, mostLines, columns);
    const lines = text === '' ? [this.colors.dim('(nothing)')] : visible(text).split('\n');
    if (isCut) lines.push(this.colors.dim(`… ${counted(whole.length, 'byte')} in all${file ? `: ${file}` : ''}`));
    return lines.map((line, at) => `  ${this.colors.dim((at === 0 ? label : '').padEnd(8))}  ${line}`);
  }

  private call(call: string): string[] {
    return this.block('call', excerpt(call, 1, 150).text);
  }

  /** Its last lines say the most, so a long one is cut in the middle. */
  private dialogue(dialogue: Dialogue, mostLines: number): string[] {
    const lines = dialogueText(dialogue).split('\n').slice(0, -1);
    const shown =
      lines.length > mostLines
        ? [...lines.slice(0, mostLines / 2), `… the whole is in ${DIALOGUE_FILE} …`, ...lines.slice(-mostLines / 2)]
        : lines;
    return this.block('dialogue', shown.join('\n'), undefined, shown.length);
  }

  /** A failure in few lines, for while the run goes on. */
  preview({
    verdict,
    input,
    expected,
    actual,
    judgedBy,
    turns,
    dialogue = turns && dialogueOf(turns),
  }: Pick<Failure, 'input' | 'expected' | 'actual' | 'judgedBy' | 'turns'> & {
    verdict?: Verdict;
    dialogue?: Dialogue;
  }): string[] {
    if (verdict === 'TLE' && !dialogue) return this.briefInput(input, PREVIEW_LINES.input);
    const shown = this.block('input', input, undefined, PREVIEW_LINES.input);
    if (dialogue) return [...shown, ...this.dialogue(dialogue, 2 * PREVIEW_LINES.output)];
    const outputs = shownOutputs(verdict, { expected, actual });
    return [
      ...shown,
      ...(!hasExpected(judgedBy, expected)
        ? []
        : this.block('expected', outputs.expected, undefined, PREVIEW_LINES.output)),
      ...this.block('actual', outputs.actual, undefined, PREVIEW_LINES.output),
    ];
  }

  /** An input with two outputs, of which neither is known to be right. */
  split({ input, expected, actual }: Pick<Failure, 'input' | 'expected' | 'actual'>): string[] {
    return [
      ...this.block('input', input, undefined, PREVIEW_LINES.input),
      ...this.block('side 1', expected, undefined, PREVIEW_LINES.output),
      ...this.block('side 2', actual, undefined, PREVIEW_LINES.output),
    ];
  }

  private saved({ record, folder }: Finding): string {
    return this.colors.dim(folder ? `  Saved as ${record.id} in ${this.path(folder)}` : '  It could not be saved.');
  }

  /** The whole of an input that fits in `room` lines, or else its start and its size. */
  private briefInput(input: string, room: number, file?: string): string[] {
    const fits = !excerpt(input, room, SLOW.columns).isCut;
    return this.block(
      'input',
      input,
      file,
      fits ? room : Math.max(1, Math.min(SLOW.longInput, room - 1)),
      SLOW.columns,
    );
  }

  /** Of a TLE, the outputs and the oracle's steps say nothing. They are in the finding's folder. */
  private slowFinding(finding: Finding): string[] {
    const { record, input } = finding;
    const { notes, shared } = record.explanation;
    const indented = (remarks: readonly (string | undefined)[]): string[] =>
      remarks.flatMap((remark) => (remark ? [`  ${oneLine(remark)}`] : []));
    const call = record.call ? this.block('call', excerpt(record.call, 1, SLOW.columns).text) : [];
    const remarks = indented([assumesNote(record), causeNote(record), ...notes]);
    const room = SLOW.lines - SLOW.around - call.length - remarks.length;
    const shown = this.briefInput(input, Math.max(1, room), 'case.in');
    const traits = shared
      .slice(0, Math.max(0, room - shown.length))
      .map((trait) => `Common to failing cases: ${traitNote(trait)}`);
    const unread = unreadNotes(unreadOf(record.checked?.origin));
    return [...call, ...shown, ...indented(unread), ...remarks, ...indented(traits), this.saved(finding)];
  }

  private finding(finding: Finding, inFull: boolean): string[] {
    const { record, input } = finding;
    const { expected, actual } = shownOutputs(record.verdict, finding);
    if (record.verdict === 'TLE' && !record.dialogue) return this.slowFinding(finding);
    const { bold } = this.colors;
    const { explanation } = record;
    const { shared, neighbour, notes } = explanation;
    const remarks = [
      ...unreadNotes(unreadOf(record.checked?.origin)),
      assumesNote(record),
      differenceNote(finding),
      causeNote(record),
      (record.judgedBy !== 'oracle' || record.checked?.origin.author) && judgeNote(record),
      ...notes.map(shownNote),
    ];
    const steps = stepLines(explanation.steps);
    const shownSteps = steps.length > MOST_STEP_LINES ? [] : steps;
    const part = (title: string, lines: string[]): string[] =>
      inFull && lines.length > 0
        ? ['', `  ${bold(oneLine(title))}`, ...lines.map((line) => `    ${oneLine(line)}`)]
        : [];
    return [
      ...(record.call ? this.call(record.call) : []),
      ...this.block('input', input, 'case.in'),
      ...(!hasExpected(record.judgedBy, expected) || record.dialogue
        ? []
        : this.block('expected', expected, 'case.out')),
      ...(record.dialogue
        ? this.dialogue(record.dialogue, MOST_DIALOGUE_LINES)
        : this.block('actual', actual, 'actual.txt')),
      ...(isStderrShown(record) ? this.block('stderr', record.stderr) : []),
      ...remarks.flatMap((remark) => (remark ? [`  ${oneLine(remark)}`] : [])),
      ...part('What failing cases share', shared.map(traitNote)),
      ...part(
        `It passes when ${neighbour?.change.slice(0, 120)}`,
        neighbour ? excerpt(neighbour.input, 20, 160).text.split('\n') : [],
      ),
      ...part('How the answer comes about', shownSteps),
      ...(inFull ? [''] : []),
      this.saved(finding),
    ];
  }

  located({ patch, ...location }: Located): string[] {
    const { bold, red, green, dim } = this.colors;
    const { title, diff, remarks } = locationText(location);
    const next = location.partialEdit?.next;
    return [
      '',
      `  ${bold(title)}`,
      ...diff.map((line) => `  ${(line.startsWith('-') ? red : green)(oneLine(line))}`),
      ...remarks.map((remark) => `  ${remark}`),
      ...(next ? this.preview({ ...next, judgedBy: next.expected ? 'oracle' : 'none' }) : []),
      ...(patch ? [dim(`  Your file is unchanged. To make the edit: git apply ${shellQuote(this.path(patch))}`)] : []),
    ];
  }

  private summary(result: Result): string {
    const { verdict, counterexample, warnings } = result;
    const rejected = warnings.find(isRejection);
    const caveat = caveatOf(result);
    if (rejected && !counterexample)
      return `logic OK; a judge would reject line ${rejected.line}${caveat.replace(', but', '. Also,')}`;
    const said = counterexample ? headline(counterexample) : headline({ verdict, detail: '' }) + caveat;
    return rejected ? `${said}; a judge would also reject line ${rejected.line}` : said;
  }

  private remarks({ candidate, warnings, adapted, compileError }: Result): string[] {
    // These stand in the finding or the headline already.
    const inHeadline = warnings.find(isGap);
    const shown = warnings.filter((warning) => !(warning.code in NOTES) && warning !== inHeadline);
    return [
      ...(compileError === null
        ? []
        : visible(excerpt(withOwnName(compileError, candidate), 30, 200).text)
            .split('\n')
            .map((line) => `  ${line}`)),
      ...shown.map(
        ({ message, path }) =>
          `  ${this.colors.yellow('warning')}   ${oneLine(message)}${path ? ` The input: ${this.path(path)}` : ''}`,
      ),
      ...(adapted ? [`  ${this.colors.dim('adapted')}   ${oneLine(adapted)} (in the built copy only)`] : []),
    ];
  }

  /** One candidate: its headline, then each finding. */
  result(result: Result, all: readonly Finding[], inFull: boolean): string[] {
    const { problem, against, candidate, verdict, cases, seconds } = result;
    const findings = result.findings.flatMap((id) => all.filter(({ record }) => record.id === id));
    findings.sort(
      (a, b) => Number(b.record.id === result.counterexample?.id) - Number(a.record.id === result.counterexample?.id),
    );
    const who = isReference(result) && findings.length > 0 ? `${candidate} differs from the oracle` : candidate;
    const where = against === undefined ? ` on ${problem}` : isReference(result) ? '' : ` against ${against}`;
    const span =
      inFull && verdict !== 'CE' ? this.colors.dim(` (${counted(cases, 'case')}, ${duration(seconds)})`) : '';
    const tried = inFull && findings.length === 0 && result.compileError === null ? triedLines(result.tried) : [];
    if (tried.length > 0 && result.tried.slowest?.path) tried.push(['Its input', this.path(result.tried.slowest.path)]);
    return [
      `${this.paint(this.colors.bold(labelOf(result)), result)}  ${oneLine(`${who}${where}: ${this.summary(result)}`)}${span}`,
      ...this.remarks(result),
      ...findings.flatMap((finding, at) => [
        ...(at > 0 ? ['', `  Also ${finding.record.verdict}, ${oneLine(headline(finding.record))}`] : []),
        ...this.finding(finding, inFull && at === 0),
      ]),
      ...tried.map(([label, text]) => `  ${this.colors.dim(label.padEnd(14))}  ${oneLine(text)}`),
    ];
  }

  /** A whole run: the table, then each candidate that there is something to say about. */
  async run(
    all: readonly Result[],
    findings: readonly Finding[],
    { skipped }: RunRecord,
    newlyUncompiled: readonly CandidateRecord[],
  ): Promise<string[]> {
    const results = all.map((each) => ({
      ...each,
      warnings: each.warnings.filter((warning) => !isOfProblem(warning)),
    }));
    const isNew = ({ problem, candidate, newFindings }: Result): boolean =>
      newFindings.length > 0 ||
      newlyUncompiled.some((each) => each.problem === problem && each.candidate === candidate);
    const noteOf = (result: Result): string => {
      if (result.verdict === result.expect) return 'caught, as expected';
      if (result.verdict !== 'OK')
        return `${isNew(result) ? 'new' : ''}${proviso(result.counterexample)}`.replace(/^, /, '');
      return result.warnings.some(isRejection)
        ? this.summary(result)
        : (result.evidence === 'partial' ? 'partial: ' : '') + result.warnings.map(({ code }) => code).join(', ');
    };
    const isScored = results.some(({ score }) => score);
    const rows = results.map((result) => [
      result.problem,
      result.candidate,
      labelOf(result),
      grouped(generatedCasesIn(result.tried)),
      result.runner,
      ...(isScored ? [result.score ? `passed ${result.score.passed} of ${result.score.tests}` : ''] : []),
      noteOf(result),
    ]);
    const table = await this.table(
      [['problem', 'candidate', 'verdict', 'cases', 'runner', ...(isScored ? ['score'] : []), ''], ...rows],
      (cell, row, column) => (column === 2 ? this.paint(cell, results[row]) : cell),
    );
    const noteworthy = results.filter(
      ({ verdict, warnings, adapted }) => verdict !== 'OK' || warnings.length > 0 || adapted,
    );
    return [
      ...(results.length > 0 ? table : []),
      ...skipped.map(({ problem, candidate, reason }) => oneLine(`Skipped ${problem}/${candidate}: ${runOn(reason)}`)),
      ...problemWarningsIn(all).map((line) => `${this.colors.yellow('Warning')} on ${oneLine(line)}`),
      ...noteworthy.flatMap((result) => ['', ...this.result(result, findings, false)]),
    ];
  }

  /** The mistakes, each with its line and an input that shows it. A lone counterexample has been shown already. */
  groups(groups: readonly Group[], findings: readonly Finding[]): string[] {
    return groups
      .filter(({ candidates, says }) => candidates.length > 1 || says)
      .flatMap(({ problem, candidates, finding: id, says, example }) => {
        const finding = findings.find(({ record }) => record.id === id);
        const count = candidates.length > 1 ? `${candidates.length} fail alike` : '1 fails';
        return [
          '',
          `${this.colors.bold(count)} on ${oneLine(`${problem}: ${candidates.join(', ')}`)}`,
          ...(says
            ? [`  ${this.colors.dim('mistake ')}  ${oneLine(says.en + (example ? '' : proviso(finding?.record)))}`]
            : []),
          ...(example
            ? this.preview({
                ...example,
                expected: example.expected ?? '',
                judgedBy: example.expected === undefined ? 'none' : 'oracle',
                verdict: 'WA',
              })
            : finding
              ? this.briefInput(finding.input, PREVIEW_LINES.input)
              : []),
        ];
      });
  }

  replayed({
    id,
    problem,
    candidate,
    status,
    reason,
    verdict,
    detail = '',
    expect,
    unexpected,
    warnings = [],
    ...shown
  }: Replayed): string[] {
    const said = {
      fails: `still fails (${verdict}${detail && `: ${detail}`})${proviso(shown)}`,
      fixed: 'fixed',
      skipped: `skipped: ${runOn(reason ?? '')}`,
    }[status];
    const declared =
      expect && status !== 'skipped'
        ? unexpected
          ? `, though it is expected to fail with ${expect}`
          : ', as expected'
        : '';
    const paint = this.colors[unexpected ? 'red' : status === 'fixed' ? 'green' : 'yellow'];
    const isShown = status === 'fails' && unexpected;
    const isBrief = isShown && verdict === 'TLE' && !shown.dialogue;
    const { input = '', expected = '', actual = '' } = shown;
    const texts = { input, ...shownOutputs(verdict, { expected, actual }) };
    const blocks =
      isShown && !isBrief ? (['input', 'expected', 'actual'] as const).slice(0, shown.dialogue ? 1 : 3) : [];
    return [
      `${id}  ${oneLine(`${problem}/${candidate}`)}  ${paint(visible(said + declared))}`,
      ...(isShown && shown.call ? this.call(shown.call) : []),
      ...(isBrief ? this.briefInput(shown.input ?? '', SLOW.lines - SLOW.around) : []),
      ...blocks.flatMap((name) => this.block(name, texts[name])),
      ...(isShown && shown.dialogue ? this.dialogue(shown.dialogue, MOST_DIALOGUE_LINES) : []),
      ...[...unreadNotes(shown.unread ?? []), ...warnings.map(({ message }) => message)].map(
        (note) => `  ${oneLine(note)}`,
      ),
      ...(shown.lines ? this.located({ edit: null, ...shown, lines: shown.lines }) : []),
    ];
  }
}

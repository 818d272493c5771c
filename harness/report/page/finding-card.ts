import { present } from '../../base/collections.js';
import { excerpt } from '../../base/text.js';
import { locationText } from '../../explain/location.js';
import { causeNote, differenceNote, guessNote, headline, judgeNote, refusedToken } from '../../explain/wording.js';
import { DIALOGUE_FILE, dialogueText } from '../../model/dialogue.js';
import { type Step, UNFINISHED } from '../../model/explanation.js';
import type { Finding } from '../../model/finding.js';
import type { FaultLocation } from '../../model/location.js';
import { type Markup, markup } from '../markup.js';

const MOST_SOURCE_LINES = 600;

export interface Shown {
  readonly finding: Finding;
  readonly isNew: boolean;
  /** The program as it was when it failed, if that can still be had. */
  readonly source: string | undefined;
  /** The finding's folder, as the reader would type it. */
  readonly place: string;
}

export const badge = (kind: string, text: string = kind): Markup =>
  markup`<span class="badge ${kind.toLowerCase()}">${text}</span>`;

function withTokenMarked(text: string, token: number): Markup {
  const found = [...text.matchAll(/\S+/g)][token];
  if (!found) return markup`${text}`;
  return markup`${text.slice(0, found.index)}<mark>${found[0]}</mark>${text.slice(found.index + found[0].length)}`;
}

function pane(
  title: string,
  whole: string,
  file: string,
  { marked, copy }: { marked?: number; copy?: boolean },
): Markup {
  const { text, isCut } = excerpt(whole, 40, 400);
  return markup`<figure class="pane"><figcaption>${title}${copy && !isCut && markup`<button type="button" class="copy">Copy</button>`}</figcaption>
<pre>
${marked === undefined ? text : withTokenMarked(text, marked)}</pre>${isCut && markup`<p class="aside">Cut short. The whole is in <code>${file}</code>.</p>`}</figure>`;
}

function stepper(steps: readonly Step[]): Markup {
  const picture = ({ grid }: Step): Markup | undefined =>
    grid &&
    markup`<table class="grid">${grid.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</table>`;
  return markup`<div class="steps" tabindex="0" role="group" aria-label="The steps to the right answer; use the arrow keys">
<h4>How the answer comes about</h4>
<div class="controls"><button type="button" data-step="-1" aria-label="Previous step">←</button><button type="button" data-step="1" aria-label="Next step">→</button>
<output>1 of ${steps.length}</output></div>
<div aria-live="polite">${steps.map((step, at) => markup`<div class="step"${at > 0 && markup` hidden`}><p>${step.text}</p>${picture(step)}</div>`)}</div></div>`;
}

function locationPart(location: FaultLocation, place: string): Markup {
  const { title, diff, remarks } = locationText(location);
  const next = location.partialEdit?.next;
  return markup`<h4>${title}</h4>${diff.length > 0 && markup`<pre>${diff.join('\n')}</pre>`}${remarks.map((remark) => markup`<p>${remark}</p>`)}
${next && pane('The next input', next.input, `${place}/finding.json`, { copy: true })}`;
}

function listing(source: string, allMarked: readonly number[]): Markup {
  const marked = allMarked.at(0);
  const lines = source.replace(/\n$/, '').split('\n');
  const first = Math.max(0, Math.min((marked ?? 0) - MOST_SOURCE_LINES / 2, lines.length - MOST_SOURCE_LINES));
  const shown = lines.slice(first, first + MOST_SOURCE_LINES).map((line, at) => {
    const text = line.slice(0, 400);
    return markup`<li>${allMarked.includes(first + at + 1) ? markup`<mark>${text}</mark>` : text}</li>`;
  });
  return markup`<details${marked !== undefined && markup` open`}><summary>Source${marked !== undefined && `, with line${allMarked.length > 1 ? 's' : ''} ${allMarked.join(', ')} marked`}</summary>
<ol class="source" start="${first + 1}">${shown}</ol></details>`;
}

export function findingCard({ finding, isNew, source, place }: Shown): Markup {
  const { record, input, expected, actual } = finding;
  const { shared, neighbour, steps, notes, cause } = record.explanation;
  const location = record.location?.candidateHash === record.candidateHash ? record.location : undefined;
  const isWrong = record.verdict === 'WA';
  const marked = refusedToken(finding);
  const remarks = [
    guessNote(record),
    differenceNote(finding),
    causeNote(record.explanation),
    ...notes,
    record.shrinking === 'unfinished' && UNFINISHED,
  ];
  const share = ([some, all]: readonly number[], kind: string): Markup =>
    markup`<td><meter class="${kind}" value="${some}" max="${all}"></meter> ${some} of ${all}</td>`;
  return markup`<article class="card" id="finding-${record.id}">
<h3>${badge(record.verdict)} ${record.candidate} <span class="aside">on ${record.problem}</span> ${isNew && badge('new')} ${record.expected && badge('expected')}</h3>
<p>${headline(record)}</p>
<div class="panes">${pane('Input', input, `${place}/case.in`, { copy: true })}
${record.dialogue ? pane('Dialogue', dialogueText(record.dialogue), `${place}/${DIALOGUE_FILE}`, {}) : [pane('Expected', expected, `${place}/case.out`, { marked }), pane('Actual', actual, `${place}/actual.txt`, { marked })]}</div>
${record.stderr && !isWrong && pane('Standard error', record.stderr, `${place}/finding.json`, {})}
${remarks.map((remark) => remark && markup`<p class="remark">${remark}</p>`)}
<div class="why">${steps.length > 0 && stepper(steps)}<div>
${
  shared.length > 0 &&
  markup`<h4>What failing cases share</h4><table class="shared"><tr><th></th><th>failing</th><th>passing</th></tr>
${shared.map(({ trait, failing, passing }) => markup`<tr><td>${trait}</td>${share(failing, 'failing')}${share(passing, 'passing')}</tr>`)}</table>`
}
${neighbour && pane(`It passes when ${neighbour.change.slice(0, 120)}`, neighbour.input, `${place}/finding.json`, { copy: true })}</div></div>
${location && locationPart(location, place)}
${source !== undefined && listing(source, location?.lines.length ? location.lines : present([record.line ?? cause?.line]))}
<p class="aside">${judgeNote(record)} Replay it with <code>banrye replay ${record.id}</code>.</p></article>`;
}

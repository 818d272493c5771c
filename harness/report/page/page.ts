import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { groupBy } from '../../base/collections.js';
import { counted, duration, grouped } from '../../base/text.js';
import { packagePath } from '../../bundle.js';
import { triedOf } from '../../engine/evidence.js';
import { proviso, triedLines } from '../../explain/wording.js';
import { type CandidateRecord, casesOf, casesSearched, evidenceOf } from '../../model/run.js';
import { Markup, markup } from '../markup.js';
import type { ReportModel } from '../model.js';
import { summaryWithoutFailures } from '../summary.js';
import { badge, findingCard } from './finding-card.js';
import { compact, plot } from './plot.js';

const asset = (name: string): string => readFileSync(packagePath('harness/report/page/assets', name), 'utf8');

const clock = (seconds: number): string =>
  seconds < 1 ? `${+(seconds * 1000).toFixed(1)} ms` : `${+seconds.toFixed(2)} s`;

function verdicts({ candidates, open, skipped }: ReportModel): Markup[] {
  const row = (record: CandidateRecord): Markup => {
    const own = open.filter(
      ({ finding }) => finding.record.problem === record.problem && finding.record.candidate === record.candidate,
    );
    const name =
      own.length > 0
        ? markup`<a href="#finding-${own[0].finding.record.id}">${record.candidate}</a>`
        : record.candidate;
    const marks = [
      own.some(({ isNew }) => isNew) && badge('new'),
      record.verdict === record.expect && badge('expected'),
      evidenceOf(record) === 'partial' && badge('warning', 'partial'),
    ];
    const warned = record.warnings.length > 0 && badge('warning', counted(record.warnings.length, 'warning'));
    return markup`<tr><td>${badge(record.verdict)}</td><td>${name} ${marks} ${warned}</td><td class="number">${grouped(casesSearched(record))}</td></tr>`;
  };
  return [...groupBy([...candidates, ...skipped], ({ problem }) => problem)].map(
    ([
      problem,
      all,
    ]) => markup`<section class="card"><h3>${problem}</h3><table class="verdicts"><tr><th></th><th>candidate</th><th class="number">cases</th></tr>
${all.map((each) => ('verdict' in each ? row(each as CandidateRecord) : markup`<tr><td>${badge('skipped', '–')}</td><td colspan="2">${each.candidate} <span class="aside">${each.reason}</span></td></tr>`))}</table></section>`,
  );
}

const errorCard = ({ problem, message }: ReportModel['errors'][number]): Markup =>
  markup`<section class="card"><h3>${problem} could not be judged</h3><pre>${message}</pre></section>`;

function news({ open, fixed }: ReportModel): Markup {
  const found = open.filter(({ isNew }) => isNew).map(({ finding: { record } }) => record);
  if (found.length + fixed.length === 0) return markup`<p class="news">Nothing is new since the run before.</p>`;
  return markup`<ul class="news">
${found.map(({ id, problem, candidate, verdict, legality }) => markup`<li>${badge('new')} <a href="#finding-${id}">${candidate}</a> gets ${verdict} on ${problem}${proviso(legality)}</li>`)}
${fixed.map(({ record }) => markup`<li>${badge('fixed')} ${record.candidate} now passes ${record.id} on ${record.problem}</li>`)}</ul>`;
}

function triedCard(record: CandidateRecord): Markup {
  const { candidate, problem, timings, limit, warnings, compileError, adapted } = record;
  const points = timings.toSorted((a, b) => a[0] - b[0]);
  // A search that ends in a failure was cut short, so what it missed says nothing.
  const tried = triedLines(casesSearched(record), triedOf(record));
  const lines =
    compileError === undefined ? tried.filter(([label]) => record.verdict === 'OK' || !label.endsWith(' reached')) : [];
  const fact = ([label, text]: [string, string]): Markup =>
    label.endsWith(' reached') && !label.startsWith('Never')
      ? markup`<details><summary>${label}</summary><p>${text}</p></details>`
      : markup`<p><b>${label}:</b> ${text}</p>`;
  const axes = {
    x: { title: 'input bytes', log: true, label: compact },
    y: { title: 'CPU time', log: true, label: clock },
  };
  return markup`<section class="card tried"><h3>${badge(record.verdict)} ${candidate} <span class="aside">on ${problem}</span></h3>
${compileError !== undefined && markup`<pre>${compileError}</pre>`}
${[...record.gaps, ...warnings].map(({ message }) => markup`<p class="remark">${message}</p>`)}${adapted && markup`<p class="aside">Adapted in the built copy: ${adapted}</p>`}
${points.length > 0 && plot({ title: `Running time of ${candidate} against input size`, ...axes, points, dots: true, limit })}
${lines.map(fact)}</section>`;
}

function casesOverTime({ timeline }: ReportModel): Markup | false {
  const longest = timeline.at(-1)?.[0] ?? 0;
  const [unit, name] = longest > 7200 ? [3600, 'hours'] : longest > 120 ? [60, 'minutes'] : [1, 'seconds'];
  const points = timeline.map(([seconds, cases]) => [seconds / unit, cases] as const);
  const axes = { x: { title: name, label: compact }, y: { title: 'cases', label: compact } };
  return (
    timeline.length > 1 &&
    markup`<section class="card"><h3>Cases over time</h3>${plot({ title: 'Cases over time', ...axes, points })}</section>`
  );
}

/** One self-contained file. Its policy lets nothing load, and no script run but our own. */
export function page(model: ReportModel): string {
  const { runs, candidates, open } = model;
  const script = asset('page.js');
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const failing = candidates.filter(({ verdict, expect }) => verdict !== 'OK' && verdict !== expect).length;
  const title =
    failing > 0 ? `${counted(failing, 'candidate')} of ${candidates.length} failed` : summaryWithoutFailures(runs);
  const facts =
    runs.length === 0
      ? ['saved findings only']
      : [
          `${runs[0].startedAt.slice(0, 16).replace('T', ' ')} UTC`,
          `${counted(casesOf(candidates), 'case')} in ${duration(Math.max(...runs.map(({ seconds }) => seconds)))}`,
          `seed ${runs[0].seed}`,
          runs[0].request.shard[1] > 1 && `${runs.length} of ${runs[0].request.shard[1]} shards`,
          runs.some(({ status }) => status !== 'finished') && 'unfinished',
        ];
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>banrye: ${title}</title><style>${new Markup(asset('page.css'))}</style></head>
<body><main><header><p class="brand">banrye 반례</p><h1>${title}</h1><p class="aside">${facts.filter(Boolean).join(' · ')}</p></header>
${news(model)}<div class="cards">${model.errors.map(errorCard)}${verdicts(model)}</div>
${open.length > 0 && markup`<h2>Findings</h2>${open.map(findingCard)}`}
${runs.length > 0 && markup`<h2>What was tried</h2><div class="flow">${casesOverTime(model)}${candidates.map(triedCard)}</div>`}
</main><script>${new Markup(script)}</script></body></html>
`.source;
}

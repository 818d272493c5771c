// The groups of one problem's failing candidates, each with its line and an input that shows it.

import { groupBy, leastBy, shareOut } from '../base/collections.js';
import type { TaskWorker } from '../engine/pool.js';
import type { CandidateState } from '../engine/state.js';
import { compareInputs } from '../model/case.js';
import type { Example, Group, Phrase } from '../model/class.js';
import type { Finding } from '../model/finding.js';
import { type Comparison, isLarge, knownOf, plainSpecOf } from './comparison.js';
import { byCompileError } from './compile-errors.js';
import { hasFailed } from './marks.js';
import { type Mistake, mistakesOf } from './mistakes.js';
import { RUN_FRESH } from './tasks.js';

type Found = Omit<Group, 'problem'>;

const EXAMPLE = { tries: 3, longestOutput: 2000 };

const ON_LONG_INPUT: Record<string, Phrase> = {
  TLE: { en: 'is too slow on a long input', ko: '긴 입력에서 너무 느립니다' },
  MLE: { en: 'runs out of memory on a long input', ko: '긴 입력에서 메모리를 너무 많이 씁니다' },
  OLE: { en: 'prints too much on a long input', ko: '긴 입력에서 너무 많이 출력합니다' },
  RE: { en: 'crashes on a long input', ko: '긴 입력에서 비정상 종료합니다' },
  WA: { en: 'wrong on a long input', ko: '긴 입력에서 답이 틀립니다' },
};

const namesOf = (states: readonly CandidateState[]): string[] => states.map(({ who }) => who.candidate).sort();

/** The smallest case that shows the mistake in the most members. A fresh process of one of them must fail it. */
async function exampleOf(
  comparison: Comparison,
  worker: TaskWorker,
  { shownBy }: Mistake,
  members: readonly CandidateState[],
): Promise<Example | undefined> {
  const { cases } = comparison.shared;
  const showings = members.flatMap((state) =>
    (shownBy.get(state.who.candidate) ?? [])
      .filter((at) => cases[at].assumes.length === 0 && hasFailed(comparison.compared.get(state)?.marks[at]))
      .map((at) => ({ state, at })),
  );
  const best = [...groupBy(showings, ({ at }) => at).values()].sort(
    (a, b) => b.length - a.length || compareInputs(cases[a[0].at].input, cases[b[0].at].input),
  );
  for (const showing of best.slice(0, EXAMPLE.tries)) {
    const [{ state, at }] = showing;
    const { input, expected } = cases[at];
    const ran = await comparison.ask(worker, RUN_FRESH, { candidate: plainSpecOf(state), known: { input, expected } });
    if (!ran || ran.verdict === 'OK') continue;
    const others = members.filter((member) => showing.every((each) => each.state !== member));
    const actual = ran.actual.slice(0, EXAMPLE.longestOutput);
    return {
      candidate: state.who.candidate,
      input,
      expected,
      actual,
      ...(others.length > 0 && { notShownBy: namesOf(others) }),
    };
  }
  return undefined;
}

function bySmallCases(comparison: Comparison): Promise<Found[]> {
  const { compared, shared, plan, setup } = comparison;
  const mistakes = mistakesOf([...compared.values()], shared, !plan.interactor);
  const countOf = ({ who }: CandidateState): number =>
    mistakes.filter(({ shownBy }) => shownBy.has(who.candidate)).length;
  // A program with no other mistake shows this one best.
  const states = [...compared.keys()].sort((a, b) => countOf(a) - countOf(b));
  return shareOut(setup.session.workers, mistakes, async (mistake, worker) => {
    const members = states.filter(({ who }) => mistake.shownBy.has(who.candidate));
    const findings = members.flatMap((state) => state.findings.all);
    const hidesIt = ({ input, record }: Finding): number =>
      Number(!mistake.shownBy.get(record.candidate)?.some((at) => shared.cases[at].input === input));
    return {
      candidates: namesOf(members),
      finding: leastBy(
        findings.toSorted((a, b) => compareInputs(a.input, b.input)),
        hidesIt,
      ).record.id,
      says: mistake.says,
      example: plan.interactor ? undefined : await exampleOf(comparison, worker, mistake, members),
      keys: [...mistake.keys],
    };
  });
}

/** What is too much for the quickest language is too much for all, so the longest input is tried first. */
async function byLargeCases(comparison: Comparison, states: readonly CandidateState[]): Promise<Found[]> {
  const all = states.flatMap((state) =>
    [...groupBy(state.findings.all, ({ record }) => record.verdict).values()]
      .filter((own) => own.every(isLarge))
      .map(([finding]) => ({ state, finding })),
  );
  const groups: Found[] = [];
  for (let left = all.sort((a, b) => compareInputs(b.finding.input, a.finding.input)); left.length > 0; ) {
    const [first, ...rest] = left;
    const { record, actual } = first.finding;
    const others = rest.filter(({ finding }) => finding.record.verdict === record.verdict);
    const ran = await shareOut(comparison.setup.session.workers, others, ({ state }, worker) =>
      comparison.ask(worker, RUN_FRESH, { candidate: plainSpecOf(state), known: knownOf(first.finding) }),
    );
    const alike = others.filter(
      (_, at) =>
        ran[at]?.verdict === record.verdict &&
        (record.verdict !== 'WA' || ran[at].actual.trim().startsWith(actual.trim())),
    );
    for (const { state } of alike) state.failsOn = [...(state.failsOn ?? []), record.id];
    const says = ON_LONG_INPUT[record.verdict];
    groups.push({
      candidates: namesOf([first, ...alike].map(({ state }) => state)),
      finding: record.id,
      says,
      keys: record.verdict === 'TLE' ? [says.en] : [],
    });
    left = rest.filter((each) => !alike.includes(each));
  }
  return groups;
}

function byCompileErrors(states: readonly CandidateState[]): Found[] {
  const refused = states.filter(({ setup }) => setup.record.compileError !== undefined);
  return byCompileError(refused, ({ setup }) => setup.record.compileError ?? '').map(({ says, members }) => ({
    candidates: namesOf(members),
    says,
    keys: [says.en],
  }));
}

/** A failing candidate that could not be compared with the others is a group of its own. */
export async function groupsOf(comparison: Comparison, states: readonly CandidateState[]): Promise<Group[]> {
  const found = [
    ...(await bySmallCases(comparison)),
    ...(await byLargeCases(comparison, states)),
    ...byCompileErrors(states),
  ];
  const grouped = new Set(found.flatMap(({ candidates }) => candidates));
  const alone = states
    .filter(({ who, verdict }) => verdict !== 'OK' && !grouped.has(who.candidate))
    .map(({ who, findings }) => ({ candidates: [who.candidate], finding: findings.counterexample?.record.id }));
  return [...found, ...alone].map((group) => ({ problem: comparison.plan.name, ...group }));
}

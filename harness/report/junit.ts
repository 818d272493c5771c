import { groupBy } from '../base/collections.js';
import { excerpt } from '../base/text.js';
import { headline } from '../explain/wording.js';
import type { Result } from '../model/result.js';
import type { RunRecord } from '../model/run.js';
import { Markup, markup } from './markup.js';

export const JUNIT_MARK = '<testsuites name="banrye">';

function testCase({
  problem,
  candidate,
  verdict,
  seconds,
  counterexample,
  compileError,
  warnings,
  unexpected,
}: Result): Markup {
  const blocks =
    counterexample &&
    (['input', 'expected', 'actual'] as const).map(
      (name) => `${name}:\n${excerpt(counterexample[name], 40, 300).text}`,
    );
  const account = [...(blocks ?? []), compileError ?? '', ...warnings.map(({ message }) => message)]
    .filter(Boolean)
    .join('\n');
  const message =
    counterexample || verdict !== 'OK' ? headline(counterexample ?? { verdict, detail: '' }) : warnings[0]?.message;
  const body = unexpected
    ? markup`<failure type="${verdict}" message="${message}">${account}</failure>`
    : account && markup`<system-out>${account}</system-out>`;
  return markup`    <testcase classname="${problem}" name="${candidate}" time="${seconds}">${body}</testcase>\n`;
}

/** A suite for each problem, and a test for each candidate. What kept a run from judging is a test with an error. */
export function junit(results: readonly Result[], { skipped, errors, status }: RunRecord): string {
  const broken = [
    ...errors,
    ...(status === 'interrupted' ? [{ problem: 'banrye', message: 'the run was interrupted' }] : []),
  ];
  const tests = [
    ...results.map((result) => ({
      problem: result.problem,
      counts: result.unexpected && 'failures',
      body: testCase(result),
    })),
    ...skipped.map(({ problem, candidate, reason }) => ({
      problem,
      counts: 'skipped',
      body: markup`    <testcase classname="${problem}" name="${candidate}"><skipped message="${reason}"/></testcase>\n`,
    })),
    ...broken.map(({ problem, message }) => ({
      problem,
      counts: 'errors',
      body: markup`    <testcase classname="${problem}" name="${problem}"><error message="${message.split('\n')[0]}">${message}</error></testcase>\n`,
    })),
  ];
  const suites = [...groupBy(tests, ({ problem }) => problem)].map(([problem, all]) => {
    const count = (kind: string): number => all.filter(({ counts }) => counts === kind).length;
    return markup`  <testsuite name="${problem}" tests="${all.length}" failures="${count('failures')}" errors="${count('errors')}" skipped="${count('skipped')}">\n${all.map(({ body }) => body)}  </testsuite>\n`;
  });
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n${new Markup(JUNIT_MARK)}\n${suites}</testsuites>\n`.source;
}

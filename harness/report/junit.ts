import { groupBy } from '../base/collections.js';
import { excerpt } from '../base/text.js';
import { headline } from '../explain/wording.js';
import type { Result } from '../model/result.js';
import type { RunRecord } from '../model/run.js';
import { type Markup, markup } from './markup.js';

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

/** A suite for each problem, and a test for each candidate. A test fails when its result makes the run fail. */
export function junit(results: readonly Result[], { skipped }: RunRecord): string {
  const suites = [...groupBy([...results, ...skipped], ({ problem }) => problem)].map(([problem, all]) => {
    const failures = all.filter((each) => 'verdict' in each && each.unexpected).length;
    const skips = all.filter((each) => 'reason' in each).length;
    const cases = all.map((each) =>
      'verdict' in each
        ? testCase(each)
        : markup`    <testcase classname="${problem}" name="${each.candidate}"><skipped message="${each.reason}"/></testcase>\n`,
    );
    return markup`  <testsuite name="${problem}" tests="${all.length}" failures="${failures}" errors="0" skipped="${skips}">\n${cases}  </testsuite>\n`;
  });
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="banrye">\n${suites}</testsuites>\n`.source;
}

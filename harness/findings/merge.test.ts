import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { draft, failure } from '../tests/fakes.js';
import { TestProject } from '../tests/project.js';
import { merge } from './merge.js';
import { Reports } from './store.js';

function reportsWith(...drafts) {
  const reports = new Reports(new TestProject().root);
  for (const each of drafts) reports.add(each);
  return reports;
}
const inputsIn = (reports) =>
  reports
    .read()
    .findings.map(({ input }) => input)
    .sort();
const checked = (file) => ({ checked: { file, origin: { kind: 'registered', name: 'sum' } } });

it('keeps the smallest of each kind by the rule that a run uses, in any order', () => {
  const shards = [
    reportsWith(draft(failure('1\n'))),
    reportsWith(draft(failure('2 2\n')), draft(failure('3 3\n', { verdict: 'RE', place: 'here' }))),
    reportsWith(draft(failure('4 4\n', { verdict: 'RE' })), draft(failure('5 5\n', { verdict: 'RE' }))),
  ];
  for (const sources of [shards, shards.toReversed()]) {
    const target = reportsWith();
    for (let times = 0; times < 2; times++) merge(target, sources, expect.unreachable);
    expect(inputsIn(target)).toEqual(['1\n', '3 3\n', '4 4\n']);
  }
});

it('does not drop a finding for a smaller one against another version of the program', () => {
  const target = reportsWith(draft(failure('1\n')));
  merge(target, [reportsWith(draft(failure('2 2\n'), { hash: 'edited' }))], expect.unreachable);
  expect(inputsIn(target)).toEqual(['1\n', '2 2\n']);
});

it('keeps apart checked files of one name that fail on one input', () => {
  const [kim, lee] = ['/kim/Main.java', '/lee/Main.java'].map((file) => draft(failure('1\n'), checked(file)));
  const merged = reportsWith();
  merge(merged, [reportsWith(kim), reportsWith(lee)], expect.unreachable);
  for (const reports of [reportsWith(kim, lee, kim, lee), merged])
    expect(reports.read().findings.map(({ record }) => record.checked.file)).toEqual([
      '/kim/Main.java',
      '/lee/Main.java',
    ]);
});

it('reads a finding the same after a checkout with CRLF', () => {
  const reports = reportsWith(draft(failure('1\n2\n')));
  const [before] = reports.read().findings;
  for (const file of fs.readdirSync(before.folder).map((name) => path.join(before.folder, name)))
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
  expect(reports.read().findings).toEqual([before]);
});

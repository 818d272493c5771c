// For warm.test.ts, on a Windows Node: builds the C++ program that order.json describes, and prints what each of
// its warm runners makes of the calls.

import { readFileSync } from 'node:fs';
import { build } from '../../build/build.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { Runner } from '../../exec/runner.js';

const { source, calls, patience = 20, megabytes = 256, okStatus } = JSON.parse(readFileSync('order.json', 'utf8'));
const { host } = await prepareHost('off');
const { program } = await build(source, { host, language: languageOf('a.cpp'), allowance: { seconds: 5, megabytes } });
const runner = new Runner(host, { ...program, okStatus });
const levels = [];
for (; runner.isWarm; runner.stepDown()) {
  const { level } = runner;
  const results = [];
  while (results.length < calls.length && runner.level === level)
    results.push(...(await runner.warmCalls(calls.slice(results.length), patience)));
  levels.push(results.map(({ kind, stdout, mayBeAssertion }) => stdout ?? (mayBeAssertion ? 'assertion' : kind)));
}
runner.close();
console.log(JSON.stringify(levels));

// For warm.test.ts, on a Windows Node: builds each C++ program of orders.json, and prints what each of its warm
// runners makes of its calls.

import { readFileSync } from 'node:fs';
import { build } from '../../build/build.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { Runner } from '../../exec/runner.js';

const { host } = await prepareHost('off');

async function resultsOf({ source, calls, patience = 20, megabytes = 256, okStatus }) {
  const allowance = { seconds: 5, megabytes };
  const { program } = await build(source, { host, language: languageOf('a.cpp'), allowance });
  const levels = [];
  for (const runner = new Runner(host, { ...program, okStatus }); runner.isWarm; runner.stepDown()) {
    const { level } = runner;
    const results = [];
    while (results.length < calls.length && runner.level === level)
      results.push(...(await runner.warmCalls(calls.slice(results.length), patience)));
    levels.push(results.map(({ kind, stdout, mayBeAssertion }) => stdout ?? (mayBeAssertion ? 'assertion' : kind)));
  }
  return levels;
}

const results = [];
for (const order of JSON.parse(readFileSync('orders.json', 'utf8'))) results.push(await resultsOf(order));
console.log(JSON.stringify(results));

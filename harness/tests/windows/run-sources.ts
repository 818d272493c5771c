// Runs on Windows. It builds each source that sources.json names, runs it fresh and warm, and prints how it fared.
import fs from 'node:fs';
import { build } from '../../build/build.js';
import { COUNTING_COPIERS } from '../../build/counting/index.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { classify } from '../../exec/classify.js';
import { counterOf } from '../../exec/counter.js';
import { Runner } from '../../exec/runner.js';

const SECONDS = 60;
const { host } = await prepareHost('off');

async function run(file, { source, input = '', megabytes = 256, options, counted }) {
  const language = languageOf(file);
  const order = { host, language, allowance: { seconds: SECONDS, megabytes } };
  const buildWith = (text, more) => build(text, { ...order, options: more });
  const { program } = await (counted ? COUNTING_COPIERS[language.id](source, buildWith) : buildWith(source, options));
  const runner = new Runner(host, program);
  try {
    if (counted) {
      const { work } = await counterOf(runner)(input, { steps: 1e10, seconds: SECONDS, ...counted });
      return { busiestLine: [...work.lines].sort((a, b) => b[1] - a[1])[0][0], level: runner.level };
    }
    const fresh = classify(await runner.fresh({ input, cpuSeconds: SECONDS }), program);
    const warm = [...(await runner.warm([input], SECONDS)), ...(await runner.warm([input], SECONDS))];
    return { ...fresh, warm: warm.map(({ kind, stdout }) => stdout ?? kind) };
  } finally {
    runner.close();
  }
}

const results = {};
for (const [file, job] of Object.entries(JSON.parse(fs.readFileSync('sources.json', 'utf8'))))
  results[file] = await run(file, job);
console.log(JSON.stringify(results));

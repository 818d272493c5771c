import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../bundle.js';

// The table in the architecture page is the order, so the two cannot drift apart.
const page = readFileSync(packagePath('docs/architecture.md'), 'utf8');
const ORDER = ['bundle.js', ...[...page.matchAll(/^\| `(\w+)\/` \|/gm)].map(([, folder]) => folder)];
const OUTSIDE = ['tests', 'bench'];

const sources = readdirSync(packagePath('harness'), { recursive: true })
  .filter((file) => /^[^.]+\/[^.]+\.ts$/.test(file) && !OUTSIDE.includes(file.split('/')[0]))
  .map((file) => ({ file, text: readFileSync(packagePath('harness', file), 'utf8') }));

const importsOf = ({ file, text }) =>
  [...text.matchAll(/(?:from |import\(?\s*)'([^']+)'/g)].map(([, name]) =>
    name.startsWith('.') ? path.join(path.dirname(file), name) : `package:${name}`,
  );
const rankOf = (file) => ORDER.indexOf(file.split('/')[0]);

it('has every folder of the harness in the architecture page', () => {
  expect(new Set(sources.map(({ file }) => file.split('/')[0]))).toEqual(new Set(ORDER.slice(1)));
});

it('imports only from folders that stand higher in that table', () => {
  const backwards = sources.flatMap((source) =>
    importsOf(source)
      .filter((name) => !name.startsWith('package:') && (rankOf(name) < 0 || rankOf(name) > rankOf(source.file)))
      .map((name) => `${source.file} imports ${name}`),
  );
  expect(backwards).toEqual([]);
});

it('keeps input and output out of the model', () => {
  const imported = sources.filter(({ file }) => file.startsWith('model/')).flatMap(importsOf);
  expect(imported).toContain('package:zod');
  expect(imported.filter((name) => /^package:node:|^base\/files/.test(name))).toEqual([]);
});

it('asks which system it runs on only in exec/system/', () => {
  const ASKS = /(?<!\\)\bprocess\.(platform|arch)\b|\bSYSTEM_NAME\b|'\/bin\/|\/system\/(posix|linux|macos|windows)\b/;
  // Stored commands are quoted as for a POSIX shell on every system.
  const SAME_EVERYWHERE = "import { posixShell } from '../exec/system/posix/shell.js';";
  const asking = sources.filter(({ text }) => ASKS.test(text.replace(SAME_EVERYWHERE, ''))).map(({ file }) => file);
  expect(asking).toContain('exec/system/index.ts');
  expect(asking.filter((file) => !file.startsWith('exec/system/'))).toEqual([]);
});

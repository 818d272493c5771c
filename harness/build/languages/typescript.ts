import path from 'node:path';
import { slashed } from '../../base/files.js';
import { system } from '../../exec/system/index.js';
import type { Language } from '../language.js';
import { asCommonJs, nodeLanguage, nodeStep, transform, writeModules } from '../node.js';

const FILE = 'main.ts';
const OPTIONS = { loader: 'ts', sourcemap: 'inline' } as const;

export const typescript: Language = {
  id: 'typescript',
  title: 'TypeScript',
  extensions: ['.ts', '.cts', '.mts'],
  ...nodeLanguage,
  async compile(text, buildFolder, { companions }) {
    const home = await writeModules(buildFolder, companions);
    const commonJs = await asCommonJs(text, FILE, OPTIONS);
    const [format, name] = commonJs === undefined ? (['esm', 'main.mjs'] as const) : (['cjs', 'main.cjs'] as const);
    const [file, entry] = [FILE, name].map((each) => slashed(path.join(home, each)));
    buildFolder.write(entry, commonJs ?? (await transform(text, FILE, { ...OPTIONS, format })));
    const flags = [`--format=${format}`];
    const bundling = companions?.files.size ? ['--bundle', '--platform=node'] : [];
    const translate = { words: ['npx', '-y', 'esbuild', file, ...bundling, ...flags, `--outfile=${entry}`] };
    const shell = system.shell.line([translate, nodeStep(entry, text)]);
    return { file, text, flags, adaptations: [], entry, warm: format === 'cjs' ? entry : undefined, shell };
  },
};

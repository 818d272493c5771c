import type { Language } from '../language.js';
import { asCommonJs, nodeLanguage, transform } from '../node.js';

const FILE = 'main.ts';
const OPTIONS = { loader: 'ts', sourcemap: 'inline' } as const;

export const typescript: Language = {
  id: 'typescript',
  title: 'TypeScript',
  extensions: ['.ts', '.cts', '.mts'],
  ...nodeLanguage,
  async compile(text, buildFolder) {
    const commonJs = await asCommonJs(text, FILE, OPTIONS);
    const [format, entry] = commonJs === undefined ? (['esm', 'main.mjs'] as const) : (['cjs', 'main.cjs'] as const);
    buildFolder.write(entry, commonJs ?? (await transform(text, FILE, { ...OPTIONS, format })));
    const flags = [`--format=${format}`];
    const shell = `npx -y esbuild ${FILE} ${flags[0]} > ${entry} && node ${entry}`;
    return { file: FILE, text, flags, adaptations: [], entry, warm: format === 'cjs' ? entry : undefined, shell };
  },
};

import type { Language } from '../language.js';
import { asCommonJs, isCommonJs, nodeLanguage, transform } from '../node.js';

export const javascript: Language = {
  id: 'javascript',
  title: 'JavaScript',
  extensions: ['.js', '.cjs', '.mjs'],
  ...nodeLanguage,
  async compile(text, buildFolder) {
    const file = isCommonJs(text) ? 'main.cjs' : 'main.mjs';
    const built = { file, text, flags: [], adaptations: [], entry: file, shell: `node ${file}` };
    buildFolder.write(file, text);
    if (file === 'main.cjs') return { ...built, warm: file };
    // For its syntax errors.
    await transform(text, file, { format: 'esm' });
    const commonJs = await asCommonJs(text, file);
    if (commonJs) buildFolder.write('warm.cjs', commonJs);
    return { ...built, warm: commonJs && 'warm.cjs' };
  },
};

import path from 'node:path';
import { entryName } from '../companions.js';
import type { Language } from '../language.js';
import { asCommonJs, isCommonJs, nodeLanguage, transform, writeModules } from '../node.js';

export const javascript: Language = {
  id: 'javascript',
  title: 'JavaScript',
  extensions: ['.js', '.cjs', '.mjs'],
  ...nodeLanguage,
  async compile(text, buildFolder, { companions }) {
    const home = await writeModules(buildFolder, companions);
    const isCommon = isCommonJs(text);
    const [file, warm] = [isCommon ? 'main.cjs' : 'main.mjs', 'warm.cjs'].map((name) =>
      path.join(home, entryName(name, companions)),
    );
    const built = { file, text, flags: [], adaptations: [], entry: file, shell: `node ${file}` };
    buildFolder.write(file, text);
    if (isCommon) return { ...built, warm: file };
    // For its syntax errors.
    await transform(text, file, { format: 'esm' });
    const commonJs = await asCommonJs(text, file);
    if (commonJs) buildFolder.write(warm, commonJs);
    return { ...built, warm: commonJs && warm };
  },
};

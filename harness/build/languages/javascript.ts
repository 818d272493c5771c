import path from 'node:path';
import { slashed } from '../../base/files.js';
import { system } from '../../exec/system/index.js';
import { entryName } from '../companions.js';
import type { Language } from '../language.js';
import { asCommonJs, isCommonJs, nodeLanguage, nodeStep, transform, writeModules } from '../node.js';

export const javascript: Language = {
  id: 'javascript',
  title: 'JavaScript',
  extensions: ['.js', '.cjs', '.mjs'],
  ...nodeLanguage,
  async compile(text, buildFolder, { companions }) {
    const home = await writeModules(buildFolder, companions);
    const isCommon = isCommonJs(text);
    const [file, warm] = [isCommon ? 'main.cjs' : 'main.mjs', 'warm.cjs'].map((name) =>
      slashed(path.join(home, entryName(name, companions))),
    );
    const built = {
      file,
      text,
      flags: [],
      adaptations: [],
      entry: file,
      shell: system.shell.line([nodeStep(file, text)]),
    };
    buildFolder.write(file, text);
    if (isCommon) return { ...built, warm: file };
    // For its syntax errors.
    await transform(text, file, { format: 'esm' });
    const commonJs = await asCommonJs(text, file);
    if (commonJs) buildFolder.write(warm, commonJs);
    return { ...built, warm: commonJs && warm };
  },
};

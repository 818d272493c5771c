// npm run bench [-- part [words…]]

import { cpus } from 'node:os';
import { suggest } from '../base/errors.js';
import { benchClass } from './class.js';
import { benchFolders } from './folders.js';
import { benchLocate } from './locate.js';
import { benchMistakes } from './mistakes.js';
import { benchReferences } from './references.js';
import { benchSlow } from './slow.js';
import { benchSoak } from './soak.js';
import { benchSpeed } from './speed.js';
import { benchTables } from './tables.js';
import { benchUsual } from './usual.js';
import { benchWarm } from './warm.js';

/** Each returns whether it met its targets. */
const PARTS: Record<string, (words: string[]) => Promise<boolean>> = {
  references: benchReferences,
  speed: benchSpeed,
  warm: benchWarm,
  tables: benchTables,
  mistakes: benchMistakes,
  slow: benchSlow,
  soak: benchSoak,
  usual: benchUsual,
  locate: benchLocate,
  folders: benchFolders,
  class: benchClass,
};

const [chosen, ...words] = process.argv.slice(2);
if (chosen && !PARTS[chosen]) {
  console.error(`There is no benchmark ${chosen}. ${suggest(chosen, Object.keys(PARTS))}`);
  process.exit(2);
}
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
let met = true;
for (const part of chosen ? [chosen] : ['references', 'speed', 'mistakes']) {
  console.log(`\n## ${part}\n`);
  met = (await PARTS[part](words)) && met;
}
process.exit(met ? 0 : 1);

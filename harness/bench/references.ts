import { packagePath } from '../bundle.js';
import { placesFrom } from '../format/schedule.js';
import { definedInputs } from '../inputs/defined.js';
import type { SolverDefinition } from '../inputs/definition.js';
import { bundleUserFile, loadDefinition } from '../problem/definitions.js';
import { importDefault } from '../problem/modules.js';
import { Project } from '../problem/registry.js';
import { printTargets, secondsOf, type Target } from './tools.js';

const LARGE_CASES = 12;

/** The slowest that each reference is, parsing included, on the hints and the first large cases. */
export async function benchReferences(): Promise<boolean> {
  const project = new Project(packagePath());
  const targets: Target[] = [];
  for (const name of project.problems()) {
    const { generator, reference = '' } = project.filesOf(name);
    const { definition } = await loadDefinition(generator);
    const solver = await importDefault<SolverDefinition<unknown>>(await bundleUserFile(reference));
    const inputs = definedInputs(name, definition);
    let slowest = 0;
    for (const drawn of await inputs.draw('bench', 'large', placesFrom(0, LARGE_CASES))) {
      const answer = async (): Promise<unknown> =>
        solver.solve((await inputs.accept(drawn?.text ?? '')).value, { tag: () => {} });
      slowest = Math.max(slowest, await secondsOf(answer));
    }
    const share = slowest / (definition.timeLimit ?? 1);
    targets.push([`${name}: slowest case ÷ time limit`, share.toFixed(2), '≤ 0.20', share <= 0.2]);
  }
  return printTargets(targets);
}

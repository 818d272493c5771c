import { present, shareOut } from '../base/collections.js';
import { CompileError } from '../build/language.js';
import { digest } from '../bundle.js';
import type { LineEdit } from '../edits/edit.js';
import { editedBytes } from '../edits/patch.js';
import { streamOf } from '../format/random.js';
import { proposalFor } from '../locate/edited-program.js';
import type { AuditSetting, BuiltSolution } from './setting.js';

// Small edits of an accepted solution, which stand for the mistakes that no one has submitted yet.

/** They are drawn from so many times their number of the likeliest edits. */
const DRAWN_FROM = 6;

export interface BuiltMutant extends BuiltSolution {
  readonly edit: LineEdit;
}

/** The same source always gives the same mutants, so that two audits can be compared. */
export async function mutantsOf(setting: AuditSetting, { candidate, built }: BuiltSolution): Promise<BuiltMutant[]> {
  const { session, open, request, mutants: count, interrupt } = setting;
  const proposal = await proposalFor(candidate, built);
  const random = streamOf('mutants');
  const edits = (proposal?.edits ?? [])
    .slice(0, DRAWN_FROM * count)
    .map((edit) => ({ edit, rank: random() }))
    .sort((a, b) => a.rank - b.rank);
  const mutants: BuiltMutant[] = [];
  for (let next = 0; next < edits.length && mutants.length < count && !interrupt.aborted; ) {
    const some = edits.slice(next, next + count - mutants.length);
    const build = async ({
      edit: { line, before, after, cost },
    }: (typeof edits)[number]): Promise<BuiltMutant | undefined> => {
      const edit = { line, before, after, cost };
      const bytes = editedBytes(candidate.bytes, edit);
      const name = `mutant ${++next} at line ${line}`;
      const edited = { ...candidate, name, bytes, hash: digest(bytes) };
      const mutant = await open
        .build(edited, { timeFactor: request.timeFactor })
        .catch((error) => (error instanceof CompileError ? undefined : Promise.reject(error)));
      return mutant && { name, candidate: edited, built: mutant, edit };
    };
    mutants.push(...present(await shareOut(session.workers, some, build, interrupt)));
  }
  return mutants;
}

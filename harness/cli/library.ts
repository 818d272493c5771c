import { isFolder } from '../base/files.js';
import { counted, grouped, oneLine } from '../base/text.js';
import { addLibrary } from '../library/add.js';
import { readLibraries } from '../library/store.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';

const MOST_SHOWN = 5;

export async function libraryAdd(invocation: Invocation, source: string): Promise<CommandResult> {
  invocation.aside('Reading the library. A large one takes a while.');
  const added = await addLibrary(source, invocation.here, invocation.interrupt);
  if (!added)
    return { status: EXIT.interrupted, json: { interrupted: true }, lines: ['Interrupted. Nothing was changed.'] };
  const { library, unreadable } = added;
  const lines = [
    `Added ${oneLine(library.source)}: ${counted(library.problems, 'problem')}, ${grouped(library.withSolution)} with a right solution.`,
    ...(unreadable.length > 0 ? [`Left out ${counted(unreadable.length, 'folder')} that could not be read:`] : []),
    ...unreadable.slice(0, MOST_SHOWN).map((why) => `  ${oneLine(why)}`),
    `Check a file against it with ${invocation.command('check', '<file>')}`,
  ];
  return { status: EXIT.ok, json: { library, unreadable }, lines };
}

export async function libraryList({ terminal }: Invocation): Promise<CommandResult> {
  const unreadable: string[] = [];
  const libraries = readLibraries((why) => unreadable.push(why)).map((library) => ({
    ...library,
    isGone: !isFolder(library.folder),
  }));
  const rows = libraries.map(({ source, kind, folder, added, problems, withSolution, isGone }) => [
    source,
    grouped(problems),
    grouped(withSolution),
    added.slice(0, 10),
    isGone ? 'its folder is gone' : kind === 'git' ? `cloned to ${folder}` : '',
  ]);
  const lines =
    rows.length > 0
      ? await terminal.table([['library', 'problems', 'with a solution', 'added', ''], ...rows])
      : ['There is no library. Add one with banrye library add <git URL or folder>'];
  return { status: EXIT.ok, json: { libraries, unreadable }, lines: [...lines, ...unreadable.map(oneLine)] };
}

// The files that a script names, in a language that banrye knows only by its --command.

import path from 'node:path';
import type { Reference } from './companions.js';

/** Data files are left out: a script that reads `input.txt` where there is one must find none, as on a judge. */
const CODE_EXTENSIONS = 'sh bash zsh ksh awk sed jq bc rb pl pm lua php inc py js mjs cjs ts r jl tcl h hpp'.split(' ');
const PATH_WORD = /[\p{L}\p{N}_./+-]+/gu;
/** As in `require_relative 'heap'`, `use Graph::Heap;` and `import qualified Graph.Heap`. */
const IMPORTED =
  /\b(?:require\w*|use|import|include|load|dofile|from|using|uses|open|mod)\b(?:\s+(?:qualified|parent|base|qw))*[\s("'`]+([\p{L}\p{N}_./:-]+)/gu;
/** A line that adds a folder to those in which modules are looked for. */
const LOAD_PATH = /^.*(?:\buse lib\b|@INC|LOAD_PATH|\$:|package\.path).*$/gm;

/** A path that follows a variable, as in `$DIR/lib.sh` or `__DIR__ . '/lib.php'`, is taken to start at the script. */
const readingsOf = (word: string): string[] => [word.replace(/^\/+/, ''), word.replace(/^\w+\//, '')];

/** `words` are those of the command, whose `-I` names folders of modules. */
export function scriptReferences(text: string, file: string, words: readonly string[]): Reference[] {
  if (text.includes('\0')) return [];
  const ownExtension = path.extname(file).slice(1);
  const extensions = [...CODE_EXTENSIONS, ...(/^(txt)?$/i.test(ownExtension) ? [] : [ownExtension])];
  const codeName = new RegExp(`\\.(${extensions.map((each) => each.replace(/\W/g, '\\$&')).join('|')})$`, 'i');
  const pathsIn = (part: string): string[] => (part.match(PATH_WORD) ?? []).flatMap(readingsOf);
  const moduleExtension = ownExtension === 'pl' ? 'pm' : ownExtension;
  const modules = [...text.matchAll(IMPORTED)]
    .flatMap(([, name]) => [name, name.replace(/::|(?<=\w)\.(?=\w)/g, '/')])
    .map((name) => `${name}.${moduleExtension}`);
  const folders = new Set([
    '.',
    ...words.flatMap((word, at) => (words[at - 1] === '-I' ? [word] : (/^-I(.+)/.exec(word)?.[1] ?? []))),
    ...(text.match(LOAD_PATH) ?? []).flatMap(pathsIn),
    // A module's own modules are looked for in the folders of the load path too, which lie above it.
    ...file.split(path.sep).map((_, at, parts) => path.join('.', ...parts.slice(0, at))),
  ]);
  return [...new Set([...pathsIn(text), ...modules])]
    .filter((name) => codeName.test(name))
    .flatMap((name) =>
      [...folders].map((folder): Reference => ({ path: path.join(folder, name), from: 'home', codeName })),
    );
}

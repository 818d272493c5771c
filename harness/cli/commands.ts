import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { ASK_SECONDS } from '../ask/command.js';
import { UserError } from '../base/errors.js';
import { shellQuote } from '../build/tools.js';
import { packagePath } from '../bundle.js';
import { VERDICTS } from '../model/verdict.js';
import { add } from './add.js';
import { AUDIT_MUTANTS, AUDIT_SECONDS, audit, MUTANTS_A_SECOND } from './audit.js';
import { check } from './check.js';
import { format } from './format.js';
import { fuzz } from './fuzz.js';
import { gen } from './gen.js';
import { withHelpGroups } from './help-groups.js';
import { type CommandResult, Invocation } from './invocation.js';
import { libraryAdd, libraryList } from './library.js';
import { list } from './list.js';
import {
  collect,
  parseCases,
  parseClock,
  parseDuration,
  parseMegabytes,
  parseShard,
  parseTolerance,
  positive,
  withCommonFlags,
  withSearchFlags,
} from './options.js';
import { replay } from './replay.js';
import { merge, report } from './report.js';
import { importProblem, startProblem } from './start.js';
import { flagKeptByNpm } from './typed.js';

const EXIT_HELP = `
Exit status:
  0    nothing unexpected
  1    a candidate fails, oracle and reference differ, or an expected failure now passes
  2    wrong usage, or the run could not be made
  130  interrupted, after saving what there is`;

/** The commands with many flags, each with the flags that its help shows first. */
const USUAL_FLAGS: Record<string, readonly string[] | undefined> = {
  check: ['oracle', 'statement', 'samples', 'format', 'time', 'input', 'locate', 'watch'],
  format: ['statement', 'samples', 'oracle'],
  fuzz: ['time', 'until', 'candidate', 'no-examples', 'resume'],
  add: ['name', 'expect', 'force', 'encoding'],
  audit: ['out', 'solution', 'time', 'mutants'],
  new: ['from', 'oracle', 'statement', 'samples', 'format', 'validator'],
};

/** What stands in single quotes is quoted as the user's shell needs. */
const typed = (text: string): string => text.replace(/'([^']*)'/g, (_, word) => shellQuote(word));

const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  banrye ${typed(line)}`).join('\n')}`;

/** `done` is given what the chosen command comes to. */
export function commandLine(done: (outcome: CommandResult) => void): Command {
  const program = new Command('banrye')
    .description('Finds, shrinks and explains counterexamples to competitive programming solutions.')
    .version(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version)
    .addHelpText('after', `${examples('check <problem> kim.cpp', 'fuzz --time 8h')}\n${EXIT_HELP}`)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  const define = <Given extends unknown[]>(
    command: Command,
    shown: Parameters<typeof withCommonFlags>[1],
    act: (invocation: Invocation, ...given: Given) => Promise<CommandResult>,
  ): Command =>
    withCommonFlags(command, shown).action(async (...given) => {
      const invocation = new Invocation(command.opts());
      const lost = flagKeptByNpm(command);
      if (lost)
        throw new UserError(
          `npm kept ${lost} for itself. Put -- before the flags, and in PowerShell write it as "--". Or start with: ${invocation.directCommand} ${invocation.words[0]}`,
        );
      done(await act(invocation, ...(given as Given)));
    });
  const language = (): Option => new Option('--language <name>', 'where the extension does not tell, as for pypy');
  const command = (): Option =>
    new Option('--command <words>', typed("how to run a file in any other language, as in 'ruby {file}'")).conflicts(
      'language',
    );
  const timeLimit = (): Option =>
    new Option('--time-limit <T>', 'the problem’s, where no file gives it (default: 2s)').argParser((text) =>
      positive(parseDuration(text)),
    );
  const memoryLimit = (): Option =>
    new Option('--memory-limit <MB>', 'the problem’s, where no file gives it (default: 256)').argParser(parseMegabytes);
  const validator = (): Option =>
    new Option('--validator <program>', 'reads an input, and exits with 0 or 42 if that is legal');
  const statement = (): Option =>
    new Option(
      '--statement <FILE>',
      'read the format, limits and samples from it; - is pasted text (default: a README.md or statement.* beside the program)',
    );
  const checker = (): Option =>
    new Option(
      '--checker <program>',
      'judges an output, given the files of input, output and answer, as testlib’s do',
    ).conflicts(['tolerance', 'ignoreCase', 'exact', 'anyOrder']);
  const tolerance = (): Option =>
    new Option('--tolerance <E>', 'numbers may differ by this much, absolutely or relatively').argParser(
      parseTolerance,
    );
  const ignoreCase = (): Option => new Option('--ignore-case', 'letter case does not count');
  const exact = (): Option => new Option('--exact', 'spaces and line breaks count too');
  const called = (): Option => new Option('--function <NAME>', 'which function to call, where that is not plain');
  const anyOrder = (): Option => new Option('--any-order', 'the list that a function returns may come in any order');
  const locate = (): Option =>
    new Option('--locate', 'point at the faulty line, and show an edit that survives a new search');
  const shard = (): Option =>
    new Option('--shard <i/n>', 'take the i-th of n disjoint parts of the cases').argParser(parseShard);
  const withCheckFlags = (given: Command): Command =>
    withSearchFlags(given, '10s')
      .option('--input <FILE>', 'judge and shrink this input, and search no further')
      .addOption(language())
      .addOption(command())
      .option(
        '--gen <program>',
        typed("prints an input, given a seed as its first argument, or as in 'gen.py 6 {seed}'"),
      )
      .option('--oracle <program>', 'a right solution, however slow; if it is repeated, all must agree', collect)
      .addOption(
        new Option(
          '--format <TEXT>',
          typed(
            "the input in one line, as in 'n:1..2e5; a[n]:0..1e9' (default: from the statement, or guessed from the samples)",
          ),
        ).conflicts('gen'),
      )
      .addOption(statement())
      .option(
        '--require <RULE>',
        typed("add a rule to the format, as in 'n>=2' or 'distinct(a)'; it may be repeated"),
        collect,
      )
      .addOption(validator())
      .addOption(checker())
      .option(
        '--interactor <program>',
        'talks to the file, given the files of input, result and answer, as testlib’s do',
      )
      .addOption(tolerance())
      .addOption(ignoreCase())
      .addOption(called())
      .addOption(anyOrder())
      .addOption(exact())
      .addOption(timeLimit())
      .addOption(memoryLimit())
      .option(
        '--samples <DIR>',
        '<name>.in and <name>.out files (default: where oj, cph, CP Editor or CompetiTest put them)',
      )
      .option('--unchecked', 'with no validator, shrink by editing all the same, and mark the result');

  define(
    withCheckFlags(program.command('check'))
      .description('find the smallest input that breaks one file')
      .usage(
        '<problem or folder> <file> [options]\n       banrye check <file> --oracle <program> [--statement <FILE>] [--format <TEXT> | --gen <program>] [options]',
      )
      .argument('<words...>', 'a problem or a problem folder, then the file')
      .addOption(locate())
      .addOption(
        new Option(
          '--ask <COMMAND>',
          'have a model write the judges; the command reads a request and prints a reply',
        ).conflicts('interactor'),
      )
      .option('--ask-time <T>', `how long one reply may take (default: ${ASK_SECONDS / 60}m)`, (text) =>
        positive(parseDuration(text)),
      )
      .option('--subtask <NAME>', 'of a package: judge only by this subtask’s tests and limits')
      .option('--watch', 'check again at each save')
      .option('--keep', 'add the counterexample to the samples')
      .addHelpText(
        'after',
        examples(
          'check <problem> kim.cpp',
          'check a.cpp --oracle brute.py',
          'check a.cpp --oracle brute.py --statement problem.md',
          "check a.cpp --oracle brute.py --format 'n:1..2e5 k:1..n; a[n]:0..1e9'",
          'check Solution.java --oracle brute.py',
          'check a.cpp --statement problem.md --ask llm',
          'check <problem> a.py --input big.txt',
          'check problems/1000 Main.java',
          'check --gen gen.py --oracle brute.cpp main.cpp',
        ),
      ),
    'all',
    check,
  );
  define(
    withCheckFlags(program.command('format'))
      .description('print the notation that check would use for a file')
      .argument('[file]', 'default: the samples are those beside the oracle, or in this folder')
      .addHelpText(
        'after',
        examples('format a.cpp --oracle brute.py', 'format --statement problem.md', 'format --samples test'),
      ),
    ['reports', 'sandbox', 'include'],
    format,
  );
  define(
    withSearchFlags(program.command('fuzz'), '30s')
      .description('run every checked-in candidate against the oracle')
      .argument('[problem...]', 'default: all')
      .option('--until <HH:MM>', 'search until this time of day', (text) => parseClock(text))
      .option('--candidate <NAME>', 'only this candidate; may be repeated', collect)
      .option('--no-examples', 'leave out the example candidates that come with banrye')
      .option('--resume', 'go on with the last unfinished run, with its flags and the time that was left')
      .addOption(shard())
      .addOption(
        new Option('--fail-on <which>', 'with new, findings that were saved before do not fail the run')
          .choices(['any', 'new'])
          .default('any'),
      )
      .addHelpText(
        'after',
        examples('fuzz', 'fuzz --until 07:00', 'fuzz <problem> --candidate kim.cpp --cases 100000'),
      ),
    'all',
    fuzz,
  );
  define(
    withSearchFlags(program.command('add'), '10s, and for a class until all are tried')
      .description('check in a solution, or a folder or a zip of them, and check it')
      .argument('<problem>')
      .argument('<file, folder or zip>')
      .option('--name <NAME>', 'the candidate’s name; for a folder, the start of each name')
      .addOption(language())
      .addOption(command())
      .addOption(new Option('--expect <verdict>', 'declare that it is known to fail').choices(VERDICTS))
      .option('--force', 'replace a candidate of the same name; for a class, also one from another folder or zip')
      .option('--encoding <NAME>', 'of the names in a zip that does not state it, such as CP949 or CP437')
      .addHelpText('after', examples('add <problem> kim.cpp', 'add <problem> homework.zip')),
    'all',
    add,
  );
  define(
    program
      .command('audit')
      .description('say whether a wrong solution would pass a problem’s own tests')
      .argument('<problem or folder>', 'a problem, a package, or a contest’s folder of packages')
      .option('--solution <NAME>', 'only these solutions: a file, a folder or a glob; may be repeated', collect)
      .option('--out <DIR>', 'write the tests that close the gaps, and the slowest inputs')
      .option('--time <T>', `how long each of its three searches may take (default: ${AUDIT_SECONDS}s)`, (text) =>
        positive(parseDuration(text)),
      )
      .option('--cases <N>', 'how many cases to generate; alone, it lifts the default time', parseCases)
      .option(
        '--mutants <N>',
        `how many edits of an accepted solution to try (default: ${AUDIT_MUTANTS}, at most ${MUTANTS_A_SECOND} for each second of --time, and none with --solution)`,
        (text) => (text === '0' ? 0 : parseCases(text)),
      )
      .addOption(timeLimit())
      .addOption(memoryLimit())
      .addHelpText(
        'after',
        examples('audit contest/ferry', 'audit contest --out new-tests', 'audit contest --solution wrong_answer'),
      ),
    ['seed', 'jobs', 'reports', 'sandbox', 'timeFactor', 'include'],
    audit,
  );
  define(
    program
      .command('replay')
      .description('run saved counterexamples again')
      .argument('[id or path...]', 'default: all')
      .option('--with <FILE>', 'try this program on them, in place of the one that failed')
      .addOption(locate())
      .addOption(language())
      .addOption(command()),
    ['reports', 'jobs', 'sandbox', 'timeFactor', 'include'],
    replay,
  );
  define(
    program
      .command('gen')
      .description('write the cases that a run would use, as <n>.in and <n>.out, or inputs alone')
      .argument('[problem]')
      .addOption(
        new Option('--format <TEXT>', 'in place of a problem: write inputs of this format, with no answers').conflicts(
          'shard',
        ),
      )
      .addOption(validator())
      .requiredOption('--cases <N>', 'how many', parseCases)
      .requiredOption('--out <DIR>', 'where to')
      .addOption(shard())
      .addHelpText(
        'after',
        examples('gen <problem> --cases 100 --out tests', "gen --format 'n:1..100; a[n]:0..9' --cases 20 --out inputs"),
      ),
    ['seed', 'jobs', 'sandbox', 'include'],
    gen,
  );
  define(
    program
      .command('report')
      .description('write a page of the results, a gradebook, a page for each person, or tests')
      .option('--candidate <NAME>', 'only this candidate; may be repeated', collect)
      .option('--no-examples', 'leave out the example candidates that come with banrye')
      .option(
        '--out <FILE>',
        'where the page goes (default: _run/report.html among the reports); a .csv file is taken for --csv',
      )
      .option('--csv <FILE>', 'a row for each candidate, for a spreadsheet')
      .option('--each <DIR>', 'a page for each candidate, with nothing of anyone else’s')
      .option('--tests <DIR>', 'few tests that catch every wrong candidate, as <n>.in and <n>.out')
      .option('--score-tests <DIR>', 'the tests that a class is scored on, as <n>.in and <n>.out'),
    ['reports', 'sandbox'],
    report,
  );
  define(
    program.command('merge').description('join the reports of several shards into --reports').argument('<dir...>'),
    ['reports'],
    merge,
  );
  define(
    program
      .command('new')
      .description('write a small working problem to edit, or keep one from a check')
      .argument('<name>')
      .option('--from <FILE>', 'take the format, oracle, validator and samples that this file was last checked with')
      .option('--format <TEXT>', 'the input, in the notation (default: from the statement, or guessed from the tests)')
      .option('--oracle <program>', 'your own oracle or model solution; a second one becomes the reference', collect)
      .addOption(statement())
      .addOption(validator())
      .addOption(checker())
      .addOption(tolerance())
      .addOption(ignoreCase())
      .addOption(called())
      .addOption(anyOrder())
      .addOption(exact())
      .option(
        '--flags <TEXT>',
        typed("the course’s compiler flags, as in '-Wall -Werror' or 'g++ -std=c++17'; it may be repeated"),
        collect,
      )
      .option(
        '--samples <DIR>',
        'the tests, as <name>.in and <name>.out (default: those beside the file of --from, or the oracle)',
      )
      .addOption(timeLimit())
      .addOption(memoryLimit())
      .addHelpText(
        'after',
        examples(
          'new two-sum',
          'new two-sum --from a.cpp',
          'new two-sum --oracle brute.py --statement problem.md',
          "new two-sum --oracle brute.py --format 'n:1..100; a[n]:0..9'",
          "new ex01 --oracle ex01.c --samples tests/ex01 --exact --flags '-Wall -Werror -ansi'",
        ),
      ),
    [],
    startProblem,
  );
  define(
    program
      .command('import')
      .description('keep a problem folder for fuzz')
      .argument('<folder>')
      .option('--name <NAME>', 'default: the folder’s name'),
    ['include'],
    importProblem,
  );
  const library = program.command('library').description('keep collections of problems, in which check finds a file’s');
  define(
    library
      .command('add')
      .description('add a collection of problem folders, or update one')
      .argument('<git URL or folder>')
      .addHelpText('after', examples('library add https://github.com/testcase-ac/testcase-ac', 'check 16236.cpp')),
    [],
    libraryAdd,
  );
  define(library.command('list').description('show the libraries that were added'), [], libraryList);
  define(program.command('list').description('show problems, candidates and toolchains'), [], list);
  for (const each of program.commands) {
    const usual = USUAL_FLAGS[each.name()];
    if (usual) withHelpGroups(each, usual);
  }
  return program;
}

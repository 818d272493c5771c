import { groupBy, present, shareOut } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { counted, rounded } from '../base/text.js';
import { CompileError } from '../build/language.js';
import { readData } from '../build/source.js';
import { grammarOf } from '../edits/propose.js';
import type { TaskWorker } from '../engine/pool.js';
import type { StudiedTest } from '../engine/worker/package-tests.js';
import { RunnerFailure } from '../exec/program.js';
import type { Audit, AuditedSolution, Caught, Mutant } from '../model/audit.js';
import type { Warning } from '../model/run.js';
import { allowanceOf } from '../problem/description.js';
import type { Expectation, PackageSolution } from '../problem/packages/contents.js';
import { isAccepted, mustFail } from '../problem/packages/contents.js';
import { hasGuessedFormat } from '../problem/plan.js';
import { mutantsOf } from './mutants.js';
import type { Gap } from './new-tests.js';
import { writeNewTests } from './new-tests.js';
import type { Searched } from './search.js';
import { holds, isOutvoted, searchAll, withVote } from './search.js';
import type { AuditSetting, AuditSetup, BuiltSolution } from './setting.js';
import { candidateOf, expectOf, issueOf, solutionsOf } from './solutions.js';
import type { TestRun } from './tests.js';
import { boundsMissedBy, firstFailure, runOnTests, studyTests, testOfTexts, wrongAnswersIn } from './tests.js';

// Would a wrong solution pass the tests? Each solution, and edits of a right one, meet the tests and then the search.

/** What the search says of a program that concerns the whole problem. */
const PROBLEM_WARNINGS = /-failed$|^(not-followed|guessed|same-answer)$/;

/** The same input, with the majority's answer as the expected one. */
const turnedRound = ({ expected, actual, sides, ...caught }: Caught): Caught => ({
  ...caught,
  detail: '',
  expected: actual,
  actual: expected,
  sides: sides && { passing: sides.failing, failing: sides.passing },
});

type Solution = BuiltSolution & Expectation;

class Auditing {
  private readonly warnings: Warning[] = [];
  private readonly skipped: Audit['skipped'] = [];
  private readonly uncompiled: AuditedSolution[] = [];
  private readonly gaps: Gap[] = [];
  private readonly slowest: Gap[] = [];
  private accepted: Solution[] = [];

  constructor(private setting: AuditSetting) {}

  async run(): Promise<Audit> {
    const { setting, warnings } = this;
    const { plan, description, say, out } = setting;
    say('Building the solutions…');
    const solutions = present(
      await shareOut(setting.session.workers, solutionsOf(setting), (each) => this.build(each)),
    );
    this.accepted = solutions.filter(isAccepted);

    say('Checking the tests…');
    const given = description.contents ? plan.tests : plan.samples.map((sample) => testOfTexts(setting, sample));
    const studied = await studyTests(setting, given, warnings);
    const legal = studied.filter(({ objection }) => objection === undefined);
    const runs = await this.onTests(solutions, legal);
    const wrongAnswerFiles = plan.interactor
      ? []
      : wrongAnswersIn(
          legal,
          this.accepted.map(({ name }) => runs.get(name) ?? []),
        );
    const audited = await this.onSearch(solutions, runs);

    const sound = legal.filter(({ name }) => !wrongAnswerFiles.some((each) => each.name === name));
    const mutants = await this.onMutants(
      audited,
      sound.toSorted((a, b) => a.bytes - b.bytes),
    );
    say('Writing tests…');
    const written = out ? await writeNewTests(this.setting, out, this.gaps, this.slowest, warnings) : [];
    return {
      problem: plan.name,
      timeLimit: allowanceOf(description).seconds * setting.request.timeFactor,
      tests: studied.length,
      solutions: [...audited, ...this.uncompiled],
      mutants,
      illegalTests: studied.flatMap(({ name, objection: reason }) => (reason === undefined ? [] : [{ name, reason }])),
      wrongAnswerFiles,
      boundsMissed: hasGuessedFormat(plan) ? [] : boundsMissedBy(legal),
      skipped: this.skipped,
      warnings: [
        ...groupBy(warnings, ({ code, message }) => (PROBLEM_WARNINGS.test(code) ? code : message)).values(),
      ].map(([first]) => first),
      written,
    };
  }

  private async build(solution: PackageSolution): Promise<Solution | undefined> {
    const { name, language, permitted, required } = solution;
    const { open, request } = this.setting;
    try {
      if (!language) throw new UserError('it is in a language that banrye does not run here');
      const candidate = candidateOf(solution);
      return { name, permitted, required, candidate, built: await open.build(candidate, request.timeFactor, [], true) };
    } catch (error) {
      if (error instanceof UserError) return void this.skipped.push({ name, reason: error.message });
      if (!(error instanceof CompileError)) throw error;
      const failedTest = {
        name: 'the build',
        detail: error.message.split('\n').find((line) => /error/i.test(line)) ?? error.message,
      };
      const blank = { seconds: 0, cases: 0, counterexample: null };
      this.uncompiled.push({
        name,
        expect: expectOf(solution),
        onTests: 'CE',
        onSearch: 'CE',
        failedTest,
        ...blank,
        unjudgedTests: [],
        issue: issueOf(solution, 'CE', 'CE'),
      });
      return undefined;
    }
  }

  /** One that cannot run here, as for want of a module, is skipped and has no runs. */
  private async onTests(
    solutions: readonly Solution[],
    tests: readonly StudiedTest[],
  ): Promise<Map<string, TestRun[]>> {
    const { setting } = this;
    const runs = new Map<string, TestRun[]>();
    const runOne = async (solution: Solution, worker: TaskWorker): Promise<void> => {
      setting.say(`Running ${solution.name} on ${counted(tests.length, 'test')}…`);
      try {
        runs.set(
          solution.name,
          await runOnTests(setting, worker, solution, tests, {
            pastWrongAnswers: isAccepted(solution),
            withoutMargin: mustFail(solution),
          }),
        );
      } catch (error) {
        if (!(error instanceof RunnerFailure)) throw error;
        this.skipped.push({ name: solution.name, reason: error.message });
        this.accepted = this.accepted.filter((each) => each !== solution);
      }
    };
    await shareOut(setting.session.workers, solutions, runOne, setting.interrupt);
    return runs;
  }

  /** What is caught has been put to the vote. */
  private async search(solutions: readonly Solution[]): Promise<Map<string, Searched>> {
    const { setting } = this;
    // Those that must fail soon do, so they have a search to themselves.
    setting.say('Searching against the wrong solutions…');
    const wrong = await searchAll(setting, solutions.filter(mustFail), { isKept: true });
    setting.say('Searching against the accepted solutions…');
    const searched = new Map([
      ...wrong,
      ...(await searchAll(
        setting,
        solutions.filter((each) => !mustFail(each)),
        { isKept: true },
      )),
    ]);
    for (const [name, each] of searched) {
      const caught = each.caught && (await withVote(setting, each.caught, this.accepted));
      const isFalse = caught && isOutvoted(caught);
      for (const finding of isFalse ? each.findings.filter(({ folder }) => folder) : [])
        setting.reports.remove(finding);
      searched.set(name, { ...each, caught: isFalse ? { ...caught, path: undefined } : caught });
    }
    return searched;
  }

  private async onSearch(all: readonly Solution[], runs: ReadonlyMap<string, TestRun[]>): Promise<AuditedSolution[]> {
    const { warnings } = this;
    const solutions = all.filter(({ name }) => runs.has(name));
    let searched = await this.search(solutions);
    const outvoting = present([...searched.values()].map(({ caught }) => caught)).filter(isOutvoted);
    const minority = this.accepted.filter(({ name }) => outvoting.some(({ sides }) => sides?.passing.includes(name)));
    if (this.setting.description.contents && minority.length > 0 && minority.length < this.accepted.length) {
      this.setting.session.distrust(minority.map(({ candidate }) => candidate.file));
      this.setting = await settingOf(this.setting);
      searched = await this.search(solutions);
    }

    return solutions.map((solution): AuditedSolution => {
      const { name } = solution;
      const { result, caught: own } = searched.get(name) ?? {};
      // Where most accepted solutions contradict the oracle, it is the oracle and those who agree with it that fail.
      const inMinority = outvoting.find(({ sides }) => sides?.passing.includes(name));
      const caught =
        own && (isAccepted(solution) ? !isOutvoted(own) : holds(own)) ? own : inMinority && turnedRound(inMinority);
      const failed = firstFailure(runs.get(name) ?? []);
      const [onTests, onSearch] = [failed?.verdict ?? 'OK', caught?.verdict ?? 'OK'] as const;
      const unjudged = (runs.get(name) ?? []).flatMap(({ test, fault }) =>
        fault === undefined ? [] : [{ name: test.name, reason: fault }],
      );
      const issue = !failed && unjudged.length > 0 ? 'unjudged' : issueOf(solution, onTests, onSearch);
      warnings.push(...(result?.warnings ?? []).filter(({ code }) => PROBLEM_WARNINGS.test(code)));
      if (
        !caught &&
        (own ||
          !result ||
          result.warnings.some(({ code }) => code === 'few-cases' || code === 'untried') ||
          result.evidence === 'none')
      )
        warnings.push({
          code: 'unsearched',
          message: `the search says little of ${name}: ${own ? 'it ended on an input that the accepted solutions differ on' : `it met ${counted(result?.cases ?? 0, 'case')}, which are too few or too small. Give more --time`}`,
        });
      if (issue === 'let-through' && caught) this.gaps.push({ solution, input: caught.input });
      if (this.setting.out && isAccepted(solution)) {
        const saved = result?.tried.slowest?.path;
        const input = onSearch === 'TLE' ? caught?.input : saved && readData(saved, LIMITS.inputBytes);
        if (input) this.slowest.push({ solution, input });
      }
      return {
        name,
        expect: expectOf(solution),
        onTests,
        onSearch,
        failedTest: failed ? { name: failed.test.name, detail: failed.detail } : null,
        unjudgedTests: unjudged,
        seconds: rounded(Math.max(0, ...(runs.get(name) ?? []).map(({ seconds }) => seconds))),
        cases: result?.cases ?? 0,
        counterexample: caught ?? null,
        issue,
      };
    });
  }

  private async onMutants(
    audited: readonly AuditedSolution[],
    tests: readonly StudiedTest[],
  ): Promise<Audit['mutants']> {
    const { setting } = this;
    const isSound = ({ name }: Solution): boolean =>
      audited.some((each) => each.name === name && each.onSearch === 'OK');
    const editable = this.accepted.filter((each) => isSound(each) && grammarOf(each.candidate.language.id));
    const original = editable.find(({ candidate }) => candidate.language.sanitizable) ?? editable.at(0);
    if (!original && setting.mutants > 0)
      this.warnings.push({
        code: 'no-mutants',
        message: 'no mutants were made: they need a right solution in C, C++, Java or Python',
      });
    setting.say('Building mutants…');
    const mutants = original ? await mutantsOf(setting, original) : [];
    setting.say(`Running ${counted(mutants.length, 'mutant')} on the tests…`);
    const isKilled = await shareOut(
      setting.session.workers,
      mutants,
      async (mutant, worker) =>
        (await runOnTests(setting, worker, mutant, tests, { withoutMargin: true })).some(
          ({ verdict, fault }) => verdict !== 'OK' || fault !== undefined,
        ),
      setting.interrupt,
    );
    const alive = mutants.filter((_, at) => !isKilled[at]);
    setting.say(`Searching against ${counted(alive.length, 'mutant')}…`);
    const searched = await searchAll(setting, alive, { isKept: false });
    const survivors: Mutant[] = [];
    for (const mutant of alive) {
      const found = searched.get(mutant.name)?.caught;
      const voted = found && (await withVote(setting, found, this.accepted));
      const counterexample = voted && holds(voted) ? voted : null;
      const { line, before, after } = mutant.edit;
      survivors.push({ line, before, after, counterexample });
      if (counterexample) this.gaps.push({ solution: mutant, input: counterexample.input });
    }
    return {
      total: mutants.length,
      killedByTests: mutants.length - alive.length,
      killedBySearch: survivors.filter(({ counterexample }) => counterexample).length,
      of: original?.name ?? null,
      survivors,
    };
  }
}

async function settingOf(setup: AuditSetup): Promise<AuditSetting> {
  setup.say('Building the problem…');
  const open = await setup.session.open(setup.origin);
  const [plan, description] = await Promise.all([open.plan, open.description]);
  return { ...setup, open, plan, description };
}

export const auditProblem = async (setup: AuditSetup): Promise<Audit> => new Auditing(await settingOf(setup)).run();

// Puts a package's validators and its checker to the cases that it has for them, and its answer files to its answer validators.

import { UserError } from '../base/errors.js';
import { counted } from '../base/text.js';
import type { Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { objectionTo, programValidator, type ValidatorPlan, validatorOf, withArguments } from '../inputs/validators.js';
import { type Checker, comparingChecker } from '../judge/checker.js';
import { plannedChecker } from '../judge/program-checker.js';
import type { Audit } from '../model/audit.js';
import type { Warning } from '../model/warning.js';
import type { Validation, ValidatorCase } from '../problem/packages/contents.js';
import { comparingOf } from '../problem/packages/icpc-settings.js';
import { Programs } from '../problem/programs.js';
import { readTestAnswer, readTestInput } from '../problem/test-files.js';
import { validatorPlanOf } from '../problem/validator-inputs.js';
import type { AuditSetting } from './setting.js';

const ACCEPTS = 42;
/** BAPCtools holds an answer file to more than an output. */
const FOR_ANSWERS = ['case_sensitive', 'space_change_sensitive'];
/** A case that could not be tried in full says nothing of the validators. */
const UNTRIED = Symbol('untried');

type Fault = string | undefined | typeof UNTRIED;

/** An answer validator reads the answer, and is given the path of the input first. */
const INPUT_PATH = { arguments: ['input'], pathArguments: 1 };

async function answerValidatorsOf(
  { description, session }: AuditSetting,
  { answerValidators }: Validation,
  warnings: Warning[],
): Promise<ValidatorPlan[]> {
  const languages = Object.fromEntries(
    answerValidators.flatMap(({ file, language }) => (language ? [[file, language]] : [])),
  );
  const programs = new Programs({ ...description, languages }, session.preparation);
  const plans: ValidatorPlan[] = [];
  for (const each of answerValidators) {
    try {
      if (!each.language && !each.file.endsWith('.ctd'))
        throw new UserError('it is in a language that banrye does not run');
      plans.push(await validatorPlanOf(programs, { ...each, okStatus: ACCEPTS }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const [reason] = error.message.split('\n');
      warnings.push({ code: 'test-skipped', message: `the answer validator ${each.name} was left out: ${reason}` });
    }
  }
  return plans;
}

class Trial {
  private readonly runners = new Map<string, Runner>();

  constructor(
    private readonly setting: AuditSetting,
    private readonly validation: Validation,
    private readonly answerValidators: readonly ValidatorPlan[],
  ) {}

  private runnerOf = (program: Program): Runner => {
    const key = JSON.stringify([program.folder, program.command, program.arguments, program.okStatus]);
    const runner = this.runners.get(key) ?? new Runner(this.setting.session.preparation.host, program);
    this.runners.set(key, runner);
    return runner;
  };

  close(): void {
    for (const runner of this.runners.values()) runner.close();
  }

  private checkerOf(words: readonly string[] | undefined, name: string): Checker {
    const { checker, comparing = {} } = this.setting.plan;
    if (!checker) return comparingChecker(words ? comparingOf(words, name) : comparing);
    const convention = { ...checker.convention, hasFreeAnswers: true };
    return plannedChecker({ ...checker, convention }, this.runnerOf, { words, hasAnswerFile: true });
  }

  private objectionToAnswer(
    { answerArguments }: ValidatorCase,
    input: string,
    answer: string,
  ): Promise<string | undefined> {
    const asked = withArguments(this.answerValidators, answerArguments).map((each) =>
      each.kind === 'program'
        ? programValidator(each.name, this.runnerOf(each.program), { ...INPUT_PATH, files: { input } })
        : validatorOf(each, this.runnerOf),
    );
    return objectionTo(answer, asked);
  }

  async faultOn(given: ValidatorCase): Promise<Fault> {
    const { plan, description } = this.setting;
    const { name, kind, answerFile, outputFile, checkerArguments: words } = given;
    const input = readTestInput(this.validation, given.inputFile);
    const validators = withArguments(plan.validators ?? [], given.validatorArguments).filter((each) =>
      given.validators.includes(each.name),
    );
    // The input of a test is validated with the tests.
    const asked = kind === 'valid-answer' ? [] : validators.map((each) => validatorOf(each, this.runnerOf));
    const objection = await objectionTo(input, asked);
    if (kind === 'invalid-input') {
      if (objection !== undefined) return undefined;
      return validators.length < given.validators.length ? UNTRIED : 'the input validators accept this invalid input';
    }
    if (objection !== undefined) return `the input is meant to be valid, but ${objection}`;
    if (kind === 'valid-input') return undefined;

    if (!answerFile) return UNTRIED;
    const answer = readTestAnswer(this.validation, answerFile);
    const refusal = await this.objectionToAnswer(given, input, answer);
    if (kind === 'invalid-answer') {
      if (refusal !== undefined) return undefined;
      const isOutput = plan.checker && description.contents?.answersAreOutputs !== false;
      const check = isOutput && this.checkerOf([...FOR_ANSWERS, ...(words ?? [])], name);
      if (check && (await check(input, answer, answer)).kind !== 'right') return undefined;
      const isWhole = this.answerValidators.length === this.validation.answerValidators.length;
      return isWhole ? 'no validator refuses this invalid answer file' : UNTRIED;
    }
    if (refusal !== undefined) return `the answer file is meant to be valid, but ${refusal}`;
    if (kind === 'valid-answer') return undefined;

    if (!outputFile || (plan.interactor && !plan.checker)) return UNTRIED;
    const result = await this.checkerOf(words, name)(input, answer, readTestAnswer(this.validation, outputFile));
    const judge = plan.checker && !description.icpcValidator ? 'the checker' : 'the output validator';
    if (result.kind === 'failed') return `${judge} failed: ${result.reason}`;
    if (result.kind === 'right') return kind === 'valid-output' ? undefined : `${judge} accepts this invalid output`;
    return kind === 'valid-output'
      ? `${judge} refuses this valid output${result.reason && `: ${result.reason}`}`
      : undefined;
  }
}

export async function validatorFaultsOf(setting: AuditSetting, warnings: Warning[]): Promise<Audit['validatorFaults']> {
  const validation = setting.description.contents?.validation;
  if (!validation?.cases.length) return [];
  setting.say('Checking the validators…');
  const trial = new Trial(setting, validation, await answerValidatorsOf(setting, validation, warnings));
  const faults: Audit['validatorFaults'] = [];
  const untried: string[] = [];
  try {
    for (const each of validation.cases) {
      if (setting.interrupt.aborted) break;
      const fault = await trial
        .faultOn(each)
        .catch((error) => (error instanceof UserError ? UNTRIED : Promise.reject(error)));
      if (typeof fault === 'string') faults.push({ name: each.name, reason: fault });
      else if (fault) untried.push(each.name);
    }
  } finally {
    trial.close();
  }
  if (untried.length > 0)
    warnings.push({
      code: 'test-skipped',
      message: `${counted(untried.length, 'case')} for the validators could not be tried, for want of a file or of a validator that runs here: ${untried.slice(0, 5).join(', ')}`,
    });
  return faults;
}

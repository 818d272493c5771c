// What is sent to the command. A request stands alone, since the command may remember nothing.

import type { Sample } from '../model/problem.js';
import { changedParameterOf, isNodes, printSignature, type Signature } from '../model/signature.js';
import type { Block, Section, Statement } from '../statement/statement.js';

export const BRUTE_FORCES = ['brute-1', 'brute-2'] as const;
export type Role = (typeof BRUTE_FORCES)[number] | 'validator' | 'checker';

/** All that a model is told of a problem. */
export interface Subject {
  readonly text: string;
  readonly samples: readonly Sample[];
  readonly signature?: Signature;
}

/** An earlier reply, and what is wrong with it. */
export interface Setback {
  readonly program?: string;
  readonly failure: string;
}

const LONGEST_TEXT = 4000;
/** A shorter block may be a picture of the input that a comment in the program repeats. */
const SHORTEST_PROGRAM = 40;

const HEADINGS: Record<Section, string> = {
  story: 'Problem',
  input: 'Input',
  limits: 'Constraints',
  subtasks: 'Subtasks',
  output: 'Output',
  notes: 'Notes',
};

const LITERAL =
  'Write a brute force for the problem below. It will judge other programs on small inputs, so speed does not matter and being right does. Do not use the intended fast algorithm, a formula that needs a proof, or a greedy choice. Every input is legal: do not check it, and use no assertions.';

const TASKS: Record<Role, string> = {
  'brute-1': `${LITERAL} Follow the statement word by word, with plain loops: simulate each step that it describes, or list every candidate and test each one against the definition. If several answers are right, give the first that you find.`,
  'brute-2': `${LITERAL} Someone else is writing the most direct version, and yours must not share its slips. So first list the edge cases for yourself, and then take another plain route: recursion over every choice, a search over whole states, or sets and dictionaries in place of arrays. If several answers are right, give the last that you find.`,
  validator:
    'Write a validator for the problem below. It reads one input on standard input. It exits with status 0 if the statement allows that input, and fails an assertion otherwise. Check the layout, every bound and every guarantee of the statement, also those in its story, such as that a graph is connected or that an answer exists. Add no rule that the statement does not give. Do not mind spaces at the end of a line or blank lines at the end. It must be fast on the largest input.',
  checker:
    'Write a checker for the problem below, which allows several answers. It is run as `python3 checker.py INPUT OUTPUT ANSWER`, with three file names. OUTPUT is the output to judge, and ANSWER is one right output. It exits with status 0 if OUTPUT is right, even if it differs from ANSWER. Otherwise, also for an empty or malformed OUTPUT, it prints the reason to standard error and exits with status 1. Use ANSWER only to learn the best value, or whether an answer exists. Do not mind white space.',
};

export const fenced = (text: string): string =>
  `\`\`\`\n${text.slice(0, LONGEST_TEXT).trimEnd()}${text.length > LONGEST_TEXT ? '\n(the rest is left out)' : ''}\n\`\`\``;

const lettersOf = (text: string): string => text.replace(/[^a-z]/gi, '');

/** People keep their solution in the README too, so a block that repeats the program's `source` is left out. */
export function textOf({ sections }: Statement, source: string): string {
  const own = lettersOf(source);
  const isProgram = ({ text, isVerbatim }: Block): boolean => {
    const [shorter, longer] = [lettersOf(text), own].sort((a, b) => a.length - b.length);
    return !!isVerbatim && shorter.length >= SHORTEST_PROGRAM && longer.includes(shorter);
  };
  return (Object.keys(HEADINGS) as Section[])
    .flatMap((section) => {
      const blocks = sections[section].filter((block) => !isProgram(block)).map(({ text }) => text);
      return blocks.length > 0 ? [`## ${HEADINGS[section]}`, ...blocks] : [];
    })
    .join('\n\n');
}

function conventionOf(role: Role, signature: Signature | undefined): string {
  const isBruteForce = role !== 'validator' && role !== 'checker';
  if (!signature) return isBruteForce ? 'It reads standard input, and prints only the answer.' : '';
  const { name, parameters, returns } = signature;
  const json = `The problem is of the function ${printSignature(signature)}. An input has one JSON value on each line, one line for each parameter, and an output is one JSON value. Trees and linked lists are written as LeetCode writes them.`;
  if (!isBruteForce) return json;
  const names = parameters.map((each) => each.name).join(', ');
  const hasNodes = [returns, ...parameters.map(({ type }) => type)].some((type) => type && isNodes(type));
  return [
    json,
    name === 'solution'
      ? `Write only the function \`def solution(${names}):\`.`
      : `Write only \`class Solution:\` with the method \`def ${name}(self, ${names}):\`.`,
    'It is given Python values, and neither reads nor prints.',
    ...(hasNodes ? ['ListNode and TreeNode are defined as on LeetCode.'] : []),
    ...(returns ? [] : [`It returns nothing, and changes ${parameters[changedParameterOf(signature)].name} in place.`]),
  ].join(' ');
}

/** The first line names the role and the try, so that a script can tell requests apart. */
export function requestFor(role: Role, attempt: string, subject: Subject, setback?: Setback): string {
  const parts = [
    `banrye request: ${role}, ${attempt}`,
    `${TASKS[role]} ${conventionOf(role, subject.signature)}`.trim(),
    'Use Python 3 and its standard library. Reply with the whole program in one fenced code block. Everything that you need is below, so open no file and run nothing.',
    subject.text,
    ...subject.samples.flatMap(({ input, output }, at) => [
      `## Sample input ${at + 1}`,
      fenced(input),
      ...(output === undefined ? [] : [`## Sample output ${at + 1}`, fenced(output)]),
    ]),
    ...(setback?.program ? ['## Your last program', `\`\`\`python\n${setback.program}\`\`\``] : []),
    ...(setback ? ['## What went wrong', setback.failure] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}

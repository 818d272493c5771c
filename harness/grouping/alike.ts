// The rule for which programs are taken to make the same mistake.

/** What a program did on one case: `pass`, `fault`, `slow`, or a wrong output's hash. Undefined if it did not come to it. */
export type Mark = string | undefined;

/** A program's marks on cases that all programs met. With the sanitizers it may have other marks, so it has a list for each build. */
export type Behaviour = readonly (readonly Mark[])[];

/** Two programs must share this much of the cases that either fails, and of their wrong outputs. */
const SHARED = { failures: 0.85, outputs: 0.6 };
/** Programs that fail nearly everywhere share their failures whatever the cause. */
const NEARLY_ALL = 0.9;

const isOutput = (mark: string): boolean => !['pass', 'fault', 'slow'].includes(mark);

function marksAgree(a: readonly Mark[], b: readonly Mark[]): boolean {
  const pairs = a.flatMap((mark, at) => (mark && b[at] ? [[mark, b[at]]] : []));
  const either = pairs.filter((pair) => pair.some((mark) => mark !== 'pass'));
  const both = either.filter((pair) => !pair.includes('pass'));
  if (both.length === 0 || both.length < SHARED.failures * either.length) return false;
  const outputs = both.filter((pair) => pair.every(isOutput));
  if (outputs.length === 0) return both.length < NEARLY_ALL * pairs.length || both.every(([x, y]) => x === y);
  return outputs.filter(([x, y]) => x === y).length >= SHARED.outputs * outputs.length;
}

const areAlike = (a: Behaviour, b: Behaviour): boolean =>
  a.some((marks) => b.some((others) => marksAgree(marks, others)));

/** Each joins the first group with most of whose members it is alike, so that one go-between joins no two groups. */
export function groupAlike<T>(programs: readonly T[], behaviourOf: (program: T) => Behaviour): T[][] {
  const groups: T[][] = [];
  for (const program of programs) {
    const group = groups.find(
      (members) =>
        2 * members.filter((member) => areAlike(behaviourOf(member), behaviourOf(program))).length > members.length,
    );
    if (group) group.push(program);
    else groups.push([program]);
  }
  return groups;
}

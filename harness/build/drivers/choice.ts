// Which of a file's functions a judge would call.

import { type Declared, LEETCODE_CLASS, PROGRAMMERS_NAME } from './driver.js';

export const isConstructor = ({ name, owner }: Declared): boolean => name === owner;

export const takes = ({ parameters }: Declared, count: number): boolean =>
  count <= parameters.length && parameters.slice(count).every(({ isOptional }) => isOptional);

export const isPassable = ({ parameters, returns }: Declared): boolean =>
  parameters.every(({ type }) => type) && (!returns || returns.type !== undefined);

/** The functions that no other one calls. A `main` beside them is the author's own test, and does not count. */
export function uncalled(code: string, functions: readonly Declared[]): Declared[] {
  const callers = functions.filter(({ name }) => name !== 'main');
  const bodies = callers.map(({ name, start, end }) => {
    const body = code.slice(start, end);
    return body.slice(body.indexOf(name) + name.length);
  });
  const isCalled = (called: Declared): boolean => {
    // A function is also passed by its name alone, as to a sort. A variable of the same name is neither.
    const name = called.name.replaceAll('$', '\\$');
    const direct = new RegExp(
      String.raw`(?<![\w$.:]|->)${name}\s*(?:<[\w\s,]*>)?\(|\b(?:self|this|${LEETCODE_CLASS})(?:\.|::|->)${name}\b|(?<!:):${name}\(`,
    );
    const onObject = new RegExp(String.raw`(?:\.|::|->)${name}\b`);
    const passed = new RegExp(String.raw`(?:sort|key|map|filter|reduce)\w*\s*[(=](?:[^;\n]*[,(=])?\s*${name}\s*[,)]`);
    return callers.some((caller, at) => {
      // Of two overloads, the one with fewer parameters usually calls the other.
      if (caller.name === called.name)
        return caller.parameters.length < called.parameters.length && direct.test(bodies[at]);
      // Within one class, `list.insert(…)` is a library's method that happens to have the same name.
      const isOthers = called.owner !== undefined && called.owner !== caller.owner;
      return direct.test(bodies[at]) || passed.test(bodies[at]) || (isOthers && onObject.test(bodies[at]));
    });
  };
  return callers.filter((each) => !isConstructor(each) && !isCalled(each));
}

/** The functions in the style of a judge's template: `solution`, or else the methods of `Solution`. */
export function templateFunctions(code: string, functions: readonly Declared[]): Declared[] {
  const callable = functions.filter(
    (each) => each.parameters.length > 0 && each.name !== 'main' && !isConstructor(each),
  );
  const free = new Set(uncalled(code, functions));
  const named = callable.filter(({ name }) => name === PROGRAMMERS_NAME);
  const methods = callable.filter(({ owner, isPrivate }) => owner === LEETCODE_CLASS && !isPrivate);
  const choices = [named.filter((each) => free.has(each)), named, methods.filter((each) => free.has(each)), methods];
  // Python and JavaScript keep the last of two functions with one name.
  return (choices.find(({ length }) => length > 0) ?? []).filter(
    (each, at, all) =>
      !all
        .slice(at + 1)
        .some(
          (later) =>
            later.name === each.name &&
            later.owner === each.owner &&
            later.parameters.length === each.parameters.length,
        ),
  );
}

/** The likeliest first. A helper is left out, unless there is nothing else. */
export function likelyFunctions(code: string, functions: readonly Declared[]): Declared[] {
  const template = templateFunctions(code, functions);
  const isCallable = (each: Declared): boolean => each.parameters.length > 0 && !each.isPrivate && each.name !== 'main';
  const free = uncalled(code, functions).filter(isCallable);
  const choices = [
    template,
    free.filter(({ owner }) => !owner),
    free,
    functions.filter((each) => isCallable(each) && !each.owner),
  ];
  const likely = choices.find(({ length }) => length > 0) ?? [];
  // A function that cannot be called is more likely a helper that was left behind.
  return [...likely.filter(isPassable), ...likely.filter((each) => !isPassable(each))];
}

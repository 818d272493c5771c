import type { Inputs } from '../format/inputs.js';

/** The same inputs with some members replaced. A spread would lose the methods of a class. */
export function overriding(inputs: Inputs, changes: Partial<Inputs>): Inputs {
  const prototype = Object.getPrototypeOf(inputs);
  const names = prototype === Object.prototype ? [] : Object.getOwnPropertyNames(prototype);
  const methods = names.filter((name) => name !== 'constructor').map((name) => [name, prototype[name].bind(inputs)]);
  return { ...inputs, ...Object.fromEntries(methods), ...changes };
}

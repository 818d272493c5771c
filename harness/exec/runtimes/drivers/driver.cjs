// The driver: it keeps the function's prints out of the answer, and returns what calls the function.
// It takes `process` from globalThis, since the function's file may use that name.

/** @typedef {{ val: unknown, [link: string]: unknown }} LinkedNode */

/**
 * @param {typeof import('node:fs')} fs
 * @param {Record<string, string>} libraries The packages that the judge has, by the global name that each one gives.
 */
function banryeDriver(fs, libraries) {
  const { stdout } = globalThis.process;
  const write = stdout.write.bind(stdout);
  const lines = fs.readFileSync(0, 'utf8').split('\n');
  const values = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));

  stdout.write = () => true;
  globalThis.console = new Proxy(/** @type {Console} */ ({}), { get: () => () => {} });
  for (const name of ['writeSync', 'writeFileSync']) {
    const real = Reflect.get(fs, name);
    /** @type {(target: unknown, data: string, ...rest: unknown[]) => unknown} */
    const muted = (target, data, ...rest) =>
      target === 1 || target === '/dev/stdout' ? Buffer.byteLength(data) : real(target, data, ...rest);
    if (real.name !== muted.name) Reflect.set(fs, name, muted);
  }
  for (const [name, library] of Object.entries(libraries)) {
    const missing = `Cannot find module '${library}'`;
    Object.defineProperty(globalThis, name, {
      configurable: true,
      get() {
        throw new Error(missing);
      },
      set: (value) => Object.defineProperty(globalThis, name, { value, writable: true, enumerable: true }),
    });
  }

  /** @type {(value: unknown, Made: (new (value: unknown) => LinkedNode) | undefined, links: string[], depth: number) => unknown} */
  function argumentOf(value, Made, links, depth) {
    if (!Made || !Array.isArray(value)) return value;
    if (depth > 0) return value.map((item) => argumentOf(item, Made, links, depth - 1));
    const nodes = value.map((item) => (item === null ? null : new Made(item)));
    let later = 1;
    for (const node of nodes) if (node) for (const link of links) node[link] = nodes[later++] ?? null;
    return nodes[0] ?? null;
  }

  /** @type {(root: LinkedNode) => unknown[]} */
  function valuesOf(root) {
    const links = 'left' in root ? ['left', 'right'] : ['next'];
    const childrenOf = (/** @type {LinkedNode} */ node) => links.map((link) => /** @type {LinkedNode} */ (node[link]));
    // Nodes may be shared, so only a return to an ancestor is a cycle. Brent's method needs just one ancestor.
    const pending = [{ node: root, depth: 1, ancestor: {} }];
    for (let step = pending.pop(); step; step = pending.pop()) {
      const { node, depth, ancestor } = step;
      if (node === ancestor) throw new Error('the nodes of the result form a cycle');
      for (const child of childrenOf(node))
        if (child) pending.push({ node: child, depth: depth + 1, ancestor: depth & (depth - 1) ? ancestor : node });
    }
    const nodes = [root];
    for (const node of nodes) if (node) nodes.push(...childrenOf(node));
    while (!nodes[nodes.length - 1]) nodes.pop();
    return nodes.map((node) => node?.val);
  }

  /** @type {(value: unknown, nullableLevels: number) => string} */
  function spell(value, nullableLevels) {
    if (value === null || value === undefined) return nullableLevels > 0 ? '[]' : 'null';
    if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
    if (typeof value === 'number') return String(Math.abs(value) > Number.MAX_SAFE_INTEGER ? BigInt(value) : value);
    if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
    if (typeof value !== 'object' || value instanceof String) return JSON.stringify(String(value));
    if ('val' in value) return spell(valuesOf(/** @type {LinkedNode} */ (value)), 0);
    if (!(Symbol.iterator in value)) return JSON.stringify(value);
    const items = [.../** @type {Iterable<unknown>} */ (value)];
    return `[${items.map((item) => spell(item, nullableLevels - 1)).join(', ')}]`;
  }

  /**
   * With `changed` at 0 or more, that argument is printed in place of the result.
   * @param {Function} call
   * @param {[Made?: new (value: unknown) => LinkedNode, links?: string[], depth?: number][]} types
   * @param {number} changed
   * @param {number} nullableLevels The levels that print null as [].
   */
  return (call, types, changed, nullableLevels) => {
    if (values.length !== types.length) throw new Error('the input must have one line for each parameter');
    const given = types.map(([Made, links = [], depth = 0], at) => argumentOf(values[at], Made, links, depth));
    const result = call(...given);
    write(`${spell(changed < 0 ? result : given[changed], nullableLevels)}\n`);
  };
}

module.exports = banryeDriver;

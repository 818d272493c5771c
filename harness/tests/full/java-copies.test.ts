import { describe, expect, it } from 'vitest';
import { type Build, build } from '../../build/build.js';
import { javaCopier } from '../../build/copies/java.js';
import { prepareHost } from '../../build/host.js';
import type { BuildOptions } from '../../build/language.js';
import { languageOf } from '../../build/languages/index.js';
import { Runner } from '../../exec/runner.js';
import { parseSignature } from '../../model/signature.js';
import { hasLanguage } from '../project.js';

/** The first line of its output would change if a careless widening changed a meaning. */
const PROGRAM = `import java.util.*;
public class Main {
  record Cell(int x, int y) implements Comparable<Cell> {
    public int compareTo(Cell other) { return x - other.x; }
    public int hashCode() { return x * 2000000011 + y; }
  }
  static final int TWO = 1 + 1, LEAST = 1 << 31;
  static String name(int x) { return "int"; }
  static String name(long x) { return "long"; } static int downwards(int p, int q) { return q - p; }
  public static void main(String[] words) {
    Scanner in = new Scanner(System.in);
    int mode = in.nextInt(), n = in.nextInt(), at = 0, a[] = {n, n};
    List<Integer> list = new ArrayList<>(List.of(5, 0, 7, 1));
    list.remove(0);
    list.remove(Integer.valueOf(7));
    list.sort((p, q) -> p - q); list.sort(Main::downwards);
    Map<Integer, Integer> counts = new HashMap<>();
    "aab".chars().forEach(letter -> counts.merge(letter - 'a', 1, Integer::sum));
    char letter = 'a' + 1;
    StringBuilder text = new StringBuilder().append(letter).append(letter + 1).append(at == 0 ? letter : 0);
    switch (list.size()) { case TWO: text.append(name(at)).append(name(1L)); }
    Set<Cell> cells = new HashSet<>(List.of(new Cell(3, 1), new Cell(2, 1)));
    System.out.printf("%s %d %s %d %d %d %d%n", list, counts.get(at), text, Collections.min(cells).x(), LEAST, ~at >>> 1, 0xFFFFFFFF);
    if (mode == 1) System.out.println(n
        * n);
    if (mode == 2) { a[at++] += n; System.out.println(a[0] + " " + at); }
    if (mode == 3) System.out.println((int) (3L * n));
    if (mode == 4) System.out.println(Arrays.stream(a).sum());
    if (mode == 5) try { System.out.println((long) n * n * n); } catch (Exception ignored) {}
    if (mode == 6) System.out.println(at | 1 << n);
  }
}`;
const FIRST_LINE = '[1, 0] 2 b99bintlong 2 -2147483648 2147483647 -1\n';

/** The library fills its array, so only its scalars can be widened. It uses LeetCode's imports and nodes. */
const FUNCTION = `class Solution {
  int total(TreeNode root, int[] extra) {
    java.nio.IntBuffer.wrap(extra).put(0, extra[0] + 1);
    Set<Integer> seen = new HashSet<>(List.of(root.val));
    int value = (int) (7L << 32 | root.val), upper = (int) (7L << 32 >> 32), none[] = {};
    int product = value;
    return seen.contains(value) ? product * extra[0] : 0;
  }
}`;

const overflow = (line: number, what: string): string =>
  `Main.java:${line}:1: runtime error: signed integer overflow: ${what} cannot be represented in type 'int'\n`;

describe.runIf(await hasLanguage('java'))("Java's copies", async () => {
  const { host } = await prepareHost('auto');
  const order = { host, language: languageOf('', 'java'), allowance: { seconds: 10, megabytes: 256 } };
  const copiesOf = (source: string, options?: BuildOptions) =>
    javaCopier(source, (text, more) => build(text, { ...order, options: { ...options, ...more } }));

  /** What it prints: its output if it ends well, and its errors otherwise. */
  async function run(copy: Build | undefined, input: string): Promise<string> {
    if (!copy) return 'no copy';
    const runner = new Runner(host, copy.program);
    const { code, stdout, stderr } = await runner.fresh({ input, cpuSeconds: 10 }).finally(() => runner.close());
    return code === 0 ? stdout : stderr;
  }

  it('keep the meaning of a program, and find its overflows', async () => {
    const { wide, reporting } = await copiesOf(PROGRAM);
    const runner = new Runner(host, (wide as Build).program);
    await runner.ready();
    const warm = await runner.warm(['1 3', '1 100000'], 10).finally(() => runner.close());
    expect(warm).toMatchObject([{ stdout: `${FIRST_LINE}9\n` }, { stdout: `${FIRST_LINE}10000000000\n` }]);
    expect(await run(reporting, '2 7')).toBe(`${FIRST_LINE}14 1\n`);
    const n = 2_000_000_000;
    for (const [mode, answer, report] of [
      [1, '4000000000000000000', overflow(24, `${n} * ${n}`)],
      [2, '4000000000 1', overflow(26, `${n} + ${n}`)],
      [3, '6000000000', overflow(27, '6000000000')],
    ]) {
      expect(await run(wide, `${mode} ${n}`)).toBe(`${FIRST_LINE}${answer}\n`);
      expect(await run(reporting, `${mode} ${n}`)).toBe(report);
    }
    expect(await run(wide, `4 ${n}`)).toBe(`${FIRST_LINE}4000000000\n`);
    expect(await run(wide, `5 ${n}`)).toContain('ArithmeticException');
    expect(await run(wide, '6 31')).toContain('ArithmeticException');
    expect(await run(wide, '6 40')).toBe(`${FIRST_LINE}${2 ** 40}\n`);
  });

  it('widen less where they must, and leave a function callable', async () => {
    const signature = parseSignature('total(root: TreeNode, extra: int[]): int');
    const { wide, reporting } = await copiesOf(FUNCTION, { signature });
    expect(await run(wide, '[100000]\n[99999]\n')).toBe('10000000000\n');
    expect(await run(reporting, '[100000]\n[99999]\n')).toBe(overflow(7, '100000 * 100000'));
    expect(await run(wide, '[1]\n[2147483647]\n')).toContain('ArithmeticException');
  });
});

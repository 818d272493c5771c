import { expect, it } from 'vitest';
import { grammarOf, proposeEdits } from './propose.js';

const inMain = (code) => `int main() {\nint n, i, sum, a[100];\n${code}\n}\n`;
const inClass = (code) =>
  `class Main { public static void main(String[] args) {\nint n = 0, sum = 0; String s = "";\n${code}\n} }\n`;
const afterReading = (code) => `n, k = 1, 2\nfor i in range(n):\n${code}\n`;

it.each([
  ['cpp', inMain('if (i < n) sum++;'), 'if (i <= n) sum++;'],
  ['cpp', inMain('sum = a[i] * 2;'), 'sum = a[i - 1] * 2;'],
  ['cpp', inMain('sum = n * i;'), 'sum = (long long)n * i;'],
  ['cpp', inMain('sum = min(sum, n);'), 'sum = max(sum, n);'],
  ['cpp', inMain('sum = a[i];'), 'sum = a[n];'],
  ['cpp', inMain('sum = 1000;'), 'sum = 2000000000;'],
  ['cpp', inMain('if (n && i) sum++;'), 'if (i) sum++;'],
  ['cpp', inMain('for (i = 0; i < n; i++) sum += i;'), 'sum = 0;\nfor (i = 0; i < n; i++) sum += i;'],
  ['c', inMain('printf("%d", sum);'), 'printf("%lld", sum);'],
  ['c', inMain('puts("Yes");'), 'puts("YES");'],
  ['c', inMain(''), 'int n, i, sum = 0, a[100];'],
  ['c', inMain(''), 'int n, i, sum, a[1000];'],
  ['c', inMain(''), 'long long n, i, sum, a[100];'],
  ['java', inClass('if (s == "a") sum++;'), 'if (s.equals("a")) sum++;'],
  ['java', inClass('sum = n * n;'), 'sum = (long) n * n;'],
  ['python', afterReading('    k = k / 2'), '    k = k // 2'],
  ['python', afterReading('    k += i\n    print(k)'), 'print(k)'],
  ['python', afterReading('    k += i'), 'for i in range(n + 1):'],
])('in %s, edits %j to %j', async (language, source, after) => {
  const { edits } = await proposeEdits(source, grammarOf(language), ['YES']);
  expect(edits.map((edit) => edit.after)).toContain(after);
  expect(edits.filter(({ line, before }) => source.split('\n')[line - 1] !== before)).toEqual([]);
});

it('leaves comments and declared names alone', async () => {
  const { edits } = await proposeEdits('// a < b\nint f(int a, int b);\n', grammarOf('cpp'));
  expect(edits.filter(({ isDeclaration }) => !isDeclaration)).toEqual([]);
});

import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import type { Section, Statement } from '../statement.js';
import { statementOf } from './read.js';

const read = async (text: string, name = '-'): Promise<Statement> =>
  (await statementOf(Buffer.from(text), name)) as Statement;
const texts = ({ sections }: Statement, section: Section): string[] => sections[section].map(({ text }) => text);
const pairs = ({ samples }: Statement): unknown[] => samples.map(({ input, output }) => [input, output]);

const KOREAN = `문제
제출
합 스페셜 저지
시간 제한\t메모리 제한\t제출
0.5 초 (추가 시간 없음)\t512 MB\t77
문제
똠양꿍의 값을 더하자.
입력
첫째 줄에 N이 주어진다.
출력
합을 출력한다.
제한
1 ≤ N ≤ 9
예제 입력 1 복사
2
1 2
예제 출력 1 복사
3
출처
어느 대회
`;

describe('pasted text', () => {
  it('is sorted into sections, without the page around', async () => {
    expect(await read(KOREAN)).toEqual({
      language: 'korean',
      isTypeset: false,
      sections: {
        story: [{ text: '똠양꿍의 값을 더하자.' }],
        input: [{ text: '첫째 줄에 N이 주어진다.' }],
        limits: [{ text: '1 ≤ N ≤ 9' }],
        subtasks: [],
        output: [{ text: '합을 출력한다.' }],
        notes: [],
      },
      samples: [{ name: '1 of the pasted text', input: '2\n1 2\n', output: '3\n' }],
      judging: { seconds: 0.5, megabytes: 512, manyAnswers: '스페셜 저지' },
    });
  });

  it.each(['cp949', 'utf16'])('is the same in %s with CRLF', async (encoding) => {
    expect(await statementOf(iconv.encode(KOREAN.replaceAll('\n', '\r\n'), encoding), '-')).toEqual(await read(KOREAN));
  });

  it('tells the three meanings of "input" apart', async () => {
    const statement = await read(
      'A. Sum\ntime limit per test\n2 seconds\nmemory limit per test\n256 megabytes\ninput\nstandard input\noutput\nstandard output\nAdd them.\n' +
        'Input\nOne integer n.\nOutput\nPrint it.\nExamples\ninputCopy\n1\noutputCopy\nYES\n1 2\nInput\nCopy\nnote\nOutput\nCopy\nsource\nNote\nIt is easy.',
    );
    expect([texts(statement, 'story'), texts(statement, 'input'), texts(statement, 'notes')]).toEqual([
      ['Add them.'],
      ['One integer n.'],
      ['It is easy.'],
    ]);
    expect(pairs(statement)).toEqual([
      ['1\n', 'YES\n1 2\n'],
      ['note\n', 'source\n'],
    ]);
    expect(statement.judging).toEqual({ seconds: 2, megabytes: 256 });
  });

  it.each(['3\nThe sum is 3.', '3\n1+2=3', '3\n1 + 2 = 3', '3\n\n1 2', '3\n합은 3', '3\n1->2->3', '3\n(1,2)'])(
    'has no output for %j',
    async (output) => {
      expect(pairs(await read(`Input\nOne integer.\nSample Input 1\n1 2\nSample Output 1\n${output}\n`))).toEqual([
        ['1 2\n', undefined],
      ]);
    },
  );

  it('keeps the limits that follow an example in the text', async () => {
    const statement = await read('Input\nOne integer n.\nExample:\n5\nn ≤ 9\nOutput\nPrint it.');
    expect(texts(statement, 'input')).toContain('n ≤ 9');
  });

  it('needs no heading', async () => {
    expect(texts(await read('Add them.\n\nThe first line contains an integer n.'), 'input')).toEqual([
      'The first line contains an integer n.',
    ]);
  });
});

describe('Markdown', () => {
  it('loses nothing of a formula, and reads a table by rows', async () => {
    const statement = await read(
      '## Input\n**Two** integers a_i ... b_i, 2*10^5 or 3*n, 1~5 or 6~9, a<b and c>d, $x_{1} \\le y_{1}\\,*z$, `*`.\n\n' +
        '## Subtasks\n| # | limit |\n|---|---|\n| 1 | n <= 5 |\n\n## Sample Input\n```\n*a*  <b>\n```\n## Sample Output\n> 1\n> 2\n\nSo it is.',
      'dir/problem.md',
    );
    expect(texts(statement, 'input')).toEqual([
      'Two integers a_i ... b_i, 2*10^5 or 3*n, 1~5 or 6~9, a<b and c>d, x_1 ≤ y_1 *z, `*`.',
    ]);
    expect(texts(statement, 'subtasks')).toEqual(['# | limit', '1 | n ≤ 5']);
    expect(statement.samples).toEqual([{ name: '1 of problem.md', input: '*a*  <b>\n', output: '1\n2\n' }]);
    expect(texts(statement, 'notes')).toEqual(['So it is.']);
  });

  it("takes no limits from BaekjoonHub's summary", async () => {
    const statement = await read(
      '# 합\n\n### 성능 요약\n\n메모리: 2020 KB, 시간: 4 ms\n\n### 문제 설명\n\n<p>더하자.</p>\n\n### 입력 \n\n <p>N &lt; 10<sup>18</sup>이 주어진다.</p>',
      'README.md',
    );
    expect([statement.judging, texts(statement, 'story'), texts(statement, 'input')]).toEqual([
      {},
      ['더하자.'],
      ['N < 10^{18}이 주어진다.'],
    ]);
  });

  it("leaves a function's examples in the notes", async () => {
    const leetHub = await read(
      '<h2>2. Sum</h2><h3>Easy</h3><hr><p>Add <code>nums</code>.</p><p><strong>Example 1:</strong></p><pre><strong>Input:</strong> nums = [1]\n<strong>Output:</strong> 1</pre>' +
        '<p><strong>Constraints:</strong></p><ul><li><code>1 &lt;= nums.length &lt;= 10<sup>4</sup></code></li></ul>',
      'README.md',
    );
    expect([texts(leetHub, 'limits'), texts(leetHub, 'notes'), leetHub.parameters]).toEqual([
      ['`1 ≤ nums.length ≤ 10^4`'],
      ['Input: nums = [1]\nOutput: 1'],
      ['nums'],
    ]);
    const programmers = await read(
      '# 합\n### 문제 설명\n\n<p>더하자.</p>\n<h5>제한사항</h5>\n<ul>\n<li>n은 9 이하입니다.</li>\n</ul>\n<h5>입출력 예</h5>\n<table><tr><th>n</th><th>result</th></tr>\n\n        <tr><td>1</td><td>2</td></tr></table>\n\n> 출처: 어디',
      'README.md',
    );
    expect([texts(programmers, 'limits'), texts(programmers, 'notes')]).toEqual([
      ['n은 9 이하입니다.'],
      ['n | result', '1 | 2'],
    ]);
  });
});

describe('HTML', () => {
  const mathMl = '<math><msup><mn>10</mn><mn>5</mn></msup></math>';

  it.each([
    [
      'MathJax 2',
      `<span class="MathJax_Preview">105</span><span class="MathJax"><nobr>105</nobr>${mathMl}</span><script type="math/tex">10^5</script>`,
    ],
    [
      'MathJax 3',
      `<mjx-container><mjx-math>105</mjx-math><mjx-assistive-mml>${mathMl}</mjx-assistive-mml></mjx-container>`,
    ],
    [
      'KaTeX',
      '<var><span class="katex"><math><mn>105</mn><annotation encoding="application/x-tex">10^5</annotation></math><span>105</span></span></var>',
    ],
    ['a tag', '10<sup>5</sup>'],
  ])('takes a formula once from %s', async (_, formula) => {
    expect(texts(await read(`<h3>Input</h3><p>An integer up to ${formula}.</p>`), 'input')).toEqual([
      'An integer up to 10^5.',
    ]);
  });

  it("takes a page's English half, and only the limits from around it", async () => {
    const statement = await read(
      '<!doctype html><script>let p = "<h3>Input</h3>"</script><ul><li>Input</li></ul><p>Time Limit: 2500 msec / Memory Limit: 1 GB</p><div id="task-statement">' +
        '<span class="lang-ja"><h3>入力</h3><pre>N</pre></span><span class="lang-en"><h3>Input</h3><p>In the following format:</p><pre>\n<var>N</var>\n<var>A_1</var> <var>\\ldots</var>\n</pre>' +
        '<h3>Sample Input 1<span class="btn-copy">Copy</span></h3><pre><div>1</div><div>2 &lt;</div></pre><h3>Sample Output 1</h3><pre>a<br>b<br></pre><p>Because.</p><pre>c</pre></span></div><p>Rules</p>',
    );
    expect(statement.sections.input).toEqual([
      { text: 'In the following format:' },
      { text: 'N\nA_1 ...', isVerbatim: true },
    ]);
    expect([pairs(statement), texts(statement, 'notes')]).toEqual([[['1\n2 <\n', 'a\nb\n']], ['Because.', 'c']]);
    expect(statement.judging).toEqual({ seconds: 2.5, megabytes: 1024 });
  });

  it('reads samples that stand side by side', async () => {
    const table =
      '<table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>1\n2</pre></td><td><pre>3</pre></td></tr></table>';
    expect(pairs(await read(`<h2>Input</h2><p>Two integers.</p><h2>Output</h2>${table}`))).toEqual([['1\n2\n', '3\n']]);
  });
});

describe('LaTeX', () => {
  it("reads Polygon's", async () => {
    const statement = await read(
      "\\begin{problem}{Sum}{standard input}{standard output}{2 seconds}{64 megabytes}\nAdd 5\\%. % no\n\\InputFile\nOne integer~$n$\n--- or ``\\t{x}''.\n\\OutputFile\nIt.\n\\Examples\n\\begin{example}\n\\exmp{1\n2\n}{3\n}%\n\\exmpfile{a}{b}\n\\end{example}\n\\end{problem}",
    );
    expect([texts(statement, 'story'), texts(statement, 'input'), pairs(statement)]).toEqual([
      ['Add 5%.'],
      ['One integer n — or "`x`".'],
      [['1\n2\n', '3\n']],
    ]);
    expect(statement.judging).toEqual({ seconds: 2, megabytes: 64 });
  });

  it("reads a package's, with its macros", async () => {
    const statement = await read(
      '\\problemname{Sum}\n\\newcommand{\\maxn}{10^5}\n\\section*{Input}\n\\begin{itemize}\n\\item $n \\le \\maxn$\n\\item $k < n$\n\\end{itemize}\n\\begin{verbatim}\n%  n\n\\end{verbatim}',
      'problem.tex',
    );
    expect(statement.sections.input).toEqual([
      { text: 'n ≤ 10^5' },
      { text: 'k < n' },
      { text: '%  n', isVerbatim: true },
    ]);
  });
});

describe('PDF', () => {
  type Drawn = [text: string, x: number, y: number, size?: number, font?: string];

  function pdfOf(...drawn: Drawn[]): Buffer {
    const content = drawn
      .map(([text, x, y, size = 10, font = 'Times']) => `BT /${font} ${size} Tf ${x} ${y} Td (${text}) Tj ET`)
      .join('\n');
    const fonts =
      '/Times<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>/Mono<</Type/Font/Subtype/Type1/BaseFont/Courier>>';
    const objects = [
      '<</Type/Catalog/Pages 2 0 R>>',
      '<</Type/Pages/Kids[3 0 R]/Count 1>>',
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<<${fonts}>>>>>>`,
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    ];
    return Buffer.from(
      `%PDF-1.4\n${objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('')}trailer<</Root 1 0 R>>\n%%EOF`,
    );
  }

  it('has its scripts restored, and its table of samples read', async () => {
    const pdf = pdfOf(
      ['Input', 50, 700],
      ['An integer a', 50, 680],
      ['i', 100, 678, 7],
      ['<= 10', 106, 680],
      ['18', 130, 684, 7],
      ['Sample Input 1', 50, 640],
      ['Sample Output 1', 300, 640],
      ['1 2', 50, 625, 10, 'Mono'],
      ['4', 50, 613, 10, 'Mono'],
      ['3', 300, 625, 10, 'Mono'],
      ['It is the sum.', 50, 590],
    );
    const statement = (await statementOf(pdf, 'a.pdf')) as Statement;
    expect([texts(statement, 'input'), pairs(statement), texts(statement, 'notes')]).toEqual([
      ['An integer a_i ≤ 10^{18}'],
      [['1 2\n4\n', '3\n']],
      ['It is the sum.'],
    ]);
  });

  it('is refused if it is damaged or has no text', async () => {
    await expect(read('%PDF-1.4 and no more', 'a.pdf')).rejects.toThrow('cannot read a.pdf: the PDF is damaged');
    await expect(statementOf(pdfOf(), 'a.pdf')).rejects.toThrow('cannot read a.pdf: the PDF has no text');
  });
});

it.each([
  ['Its absolute error must not exceed 10-6.', { tolerance: 1e-6 }],
  ['오차는 0.001까지 허용한다.', { tolerance: 0.001 }],
  ['You can print each letter in any case.', { ignoreCase: true }],
  ['답은 대소문자 구분 없이 출력해도 된다.', { ignoreCase: true }],
  ['Print a pair. If there are several, print any.', { manyAnswers: 'If there are several, print any.' }],
  ['여러 가지라면 아무거나 출력한다.', { manyAnswers: '여러 가지라면 아무거나 출력한다.' }],
  ['Print YES.\nInteraction\nAsk.', { isInteractive: true }],
  ['Do not print any spaces. Print "error" if 10-6 is odd.', {}],
  ['Print the most that you can get by moves in any order.', {}],
  ['여러 가지라면 가장 작은 것을 출력한다. 없으면 아무것도 출력하지 않는다.', {}],
])('judges by %j', async (output, judging) => {
  expect((await read(`Input\nOne line with a word in any case.\nOutput\n${output}`)).judging).toEqual(judging);
});

it.each([
  ['README.md', '# Tool\n## Install\nnpm i\n## Input\nOne line with integers.\n## Output\nA chart.'],
  ['README.md', '# Tool\n## Input\nA picture.\n## Limitations\nIt is slow.'],
  ['a.py', '# Input\n# The first line contains an integer n.\nn = int(input())'],
  ['-', 'int main() {\n  int input;\n}'],
  ['-', ''],
])('finds no statement in %s: %j', async (name, text) => {
  expect(await read(text, name)).toBeUndefined();
});

it('refuses a binary, a huge file and a set of problems', async () => {
  await expect(read('\x7FELF\x02\x01\x01\0\0\0\0', 'a.out')).rejects.toThrow('cannot read a.out: it is not text');
  await expect(statementOf(new Uint8Array(17 * 2 ** 20), '-')).rejects.toThrow(
    'the pasted text: it is larger than the limit of 16 MB',
  );
  await expect(read('Input\nThe first line has an integer.\nOutput\nPrint it.\n'.repeat(2))).rejects.toThrow(
    'it holds 2 statements',
  );
});

// One problem, the largest of n numbers, as each kind of package.

export const RIGHT =
  'n = int(input())\na = list(map(int, input().split()))\nbest = a[0]\nfor x in a:\n    if x > best:\n        best = x\nprint(best)\n';
/** Wrong only where every number is negative. */
export const FROM_ZERO = RIGHT.replace('best = a[0]', 'best = 0');
export const FIRST = 'input()\nprint(input().split()[0])\n';

export const under = (folder, files) =>
  Object.fromEntries(
    Object.entries(files).flatMap(([name, text]) => (text === undefined ? [] : [[`${folder}/${name}`, text]])),
  );

export const icpc = (more = {}) =>
  under('top', {
    'problem.yaml': 'name: Top\n',
    '.timelimit': '5\n',
    'input_validators/v.ctd': 'INT(1, 50, n) NEWLINE\nREP(n, SPACE) INT(-9, 9, a) END NEWLINE\n',
    'data/sample/1.in': '2\n1 2\n',
    'data/sample/1.ans': '2\n',
    'data/secret/1.in': '3\n-9 9 4\n',
    'data/secret/1.ans': '9\n',
    'submissions/accepted/right.py': RIGHT,
    'submissions/wrong_answer/first.py': FIRST,
    'submissions/wrong_answer/zero.py': FROM_ZERO,
    ...more,
  });

/** A validator that exits with `ok` for a legal input, and takes its bound on n from its arguments. */
export const validator = (ok) => `import re, sys
text = sys.stdin.read()
most = int(sys.argv[1]) if len(sys.argv) > 1 else 50
assert re.fullmatch(r'[1-9]\\d*\\n(0|-?[1-9])( (0|-?[1-9]))*\\n', text)
n, *a = map(int, text.split())
assert n == len(a) <= most, 'n is too large'
sys.exit(${ok})
`;
const SAME_NUMBER = 'import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n';

export const polygon = (judging = '') =>
  under('top', {
    'problem.xml': `<problem><names><name language="english" value="Top"/></names>
<judging ${judging}><testset name="tests"><time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true"/><test cmd="gen 3 -9 9 4" method="generated"/></tests></testset></judging>
<files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
<assets><checker><source path="files/check.py" type="python.3"/></checker>
<validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
<solutions><solution tag="wrong-answer"><source path="solutions/zero.py" type="python.3"/></solution>
<solution tag="main"><source path="solutions/right.py" type="python.3"/></solution></solutions></assets></problem>`,
    'tests/01': '2\r\n1 2\r\n',
    'files/gen.py': 'import sys\nprint(sys.argv[1])\nprint(*sys.argv[2:])\n',
    'files/check.py': SAME_NUMBER,
    'files/val.py': validator(0),
    'solutions/right.py': RIGHT,
    'solutions/zero.py': FROM_ZERO,
  });

const inCpp = (
  start,
) => `#include <cstdio>\n#include "../params.h"\nint main() { int n, x, best = ${start}; scanf("%d", &n);
while (n--) { scanf("%d", &x); if (x > best) best = x; } printf("%d\\n", best); }\n`;

export const libraryChecker = () =>
  under('top', {
    'info.toml': `title = 'Top'\ntimelimit = 5.0\nchecker = 'checker.py'\nverifier = 'verifier.py'
[[tests]]\nname = "example.in"\nnumber = 1\n[[tests]]\nname = "ends.cpp"\nnumber = 2
[[solutions]]\nname = "zero.cpp"\nexpect = "WA"\n[params]\nA_MAX = 9\n`,
    'gen/example_00.in': '2\n1 2\n',
    'gen/ends.cpp':
      '#include <cstdio>\n#include "../params.h"\nint main(int, char** v) { printf("3\\n%lld %lld %s\\n", -A_MAX, A_MAX, v[1]); }\n',
    'sol/correct.cpp': inCpp('-A_MAX'),
    'sol/zero.cpp': inCpp('0'),
    'checker.py': SAME_NUMBER,
    'verifier.py': validator(0),
  });

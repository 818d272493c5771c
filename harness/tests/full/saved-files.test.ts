// Files as people save them. Each program is wrong from three numbers on, and must end in the same counterexample.
import iconv from 'iconv-lite';
import { beforeAll, describe, expect, it } from 'vitest';
import { languageOf } from '../../build/languages/index.js';
import {
  AMPLE_TIME,
  asCandidates,
  counted,
  cpp,
  FEW,
  hasLanguage,
  java,
  python,
  SMALLEST,
  sumProblem,
  TestProject,
  WRONG_JS,
} from '../project.js';

const CPP = cpp('sum += n >= 3;');
const PYTHON = python('total += n >= 3');
const JAVA = (options) => java('if (n >= 3) sum++;', options);
const KOREAN_CPP = cpp('sum += n >= 3 && sizeof "똠방각하" == 13; // 합계 똠');
const inMain = (line) => CPP.replace('int main() {', `int main() { ${line}`);
const fromBlog = (text) => text.replaceAll(' ', '\u00A0').replace('\n', '\u200B\n');

/** For each file: its content, and the code and line of what a judge would reject. */
const FILES = {
  'bom.cpp': [`\uFEFF${CPP}`],
  'utf16.cpp': [iconv.encode(KOREAN_CPP.replaceAll('\n', '\r\n'), 'utf16le', { addBOM: true })],
  'cp949.CC': [iconv.encode(KOREAN_CPP, 'cp949')],
  '-풀이 "1" [최종] $(x).cxx': [CPP],
  'blog.cpp': [fromBlog(CPP), 'odd-spaces', 1],
  'freopen.cpp': [inMain('freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);'), 'local-file', 5],
  'guarded.cpp': [inMain('\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\n')],
  'visual.cpp': [`#pragma warning(disable:4996)\n${CPP.replaceAll('scanf', 'scanf_s')}`, 'visual-studio', 7],
  'older.cpp': [
    cpp('sum += n >= 3;', '#include <string>\nusing namespace std; int size; void f() throw(int) { size = 1; }'),
  ],
  'newer.cpp': [cpp('sum += n >= three();', 'consteval int three() { return 3; }')],
  'globals.cpp': [cpp('sum += n >= 3 + map[0] + visit[0];', 'using namespace std; int map[9], visit[9];')],
  'plain.C': [CPP.replace('cstdio', 'stdio.h').replace('cstdlib', 'stdlib.h').replace('int n,', 'int class, n,')],
  'Main.java': [JAVA()],
  'package.java': [JAVA({ top: 'package week1.day2;' }), 'package', 1],
  'named.java': [`${JAVA({ name: 'Solution' })}class Helper { static class Inner {} } // class Main {`],
  'korean.java': [iconv.encode(JAVA({ name: '낚시왕똠' }), 'cp949')],
  'setin.java': [JAVA({ first: 'System.setIn(new FileInputStream("res/input.txt"));' }), 'local-file', 6],
  'utf16be.py': [iconv.encode(PYTHON, 'utf16be')],
  'cookie.py': [iconv.encode(`# -*- coding: cp949 -*-\r\n${python('total += n >= len("똠방각")')}`, 'cp949')],
  'blog.py': [fromBlog(PYTHON), 'odd-spaces', 1],
  'open.py': [PYTHON.replace('\n', "\nsys.stdin = open('input.txt', 'r')\n"), 'local-file', 2],
  'log.py': [PYTHON.replace('\n', "\nopen('log.txt', 'w').write('hello')\n")],
  'exit.py': [python('print(total + (n >= 3))\nexit()')],
  'deep.py': [
    python(
      'import threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(2**27)\ndef down(k): return k and down(k - 1)\nthreading.Thread(target=lambda: print(total + (n >= 3) + down(3000))).start()\nsys.exit()',
    ),
  ],
  'pypy.py': [PYTHON],
  'dev-stdin.js': [WRONG_JS.replace('(0,', "('/dev/stdin',")],
  'file.js': [WRONG_JS.replace('(0,', "(__dirname + '/input.txt',"), 'local-file', 1],
  'platform.js': [WRONG_JS.replace('(0,', "(process.platform === 'win32' ? 'input.txt' : '/dev/stdin',")],
  'readline.js': [
    "const lines = [];\nrequire('readline').createInterface({ input: process.stdin }).on('line', (line) => lines.push(line)).on('close', () => console.log(eval(lines[1].replaceAll(' ', '+')) + (lines[0] >= 3)));",
  ],
  'module.js': [`import fs from 'node:fs';\n${WRONG_JS.replace("require('fs')", 'fs')}`],
  'typed.ts': [WRONG_JS.replace('let sum', 'let sum: number')],
  'main.kt': [
    'fun main() {\n  val n = readLine()!!.toInt()\n  println(readLine()!!.split(" ").sumOf { it.toInt() } + (if (n >= 3) 1 else 0))\n}\n',
  ],
  'main.rs': [
    'fn main() {\n  let mut text = String::new();\n  std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();\n  let a: Vec<i32> = text.split_whitespace().map(|t| t.parse().unwrap()).collect();\n  println!("{}", a[1..].iter().sum::<i32>() + (a[0] >= 3) as i32);\n}\n',
  ],
  'main.go': [
    'package main\nimport "fmt"\nfunc main() {\n  var n, a, sum int\n  fmt.Scan(&n)\n  for i := 0; i < n; i++ { fmt.Scan(&a); sum += a }\n  if n >= 3 { sum++ }\n  fmt.Println(sum)\n}\n',
  ],
};

const runnable = [];
for (const name of Object.keys(FILES))
  if (await hasLanguage(name === 'pypy.py' ? 'pypy' : languageOf(name).id)) runnable.push(name);

describe('a file as it was saved', () => {
  let run = null;
  beforeAll(async () => {
    const programs = Object.fromEntries(runnable.map((name) => [name, FILES[name][0]]));
    const project = new TestProject(
      sumProblem(),
      asCandidates({ ...programs, 'pypy.py.json': '{ "language": "pypy" }' }),
      { 'package.json': '{ "type": "module" }', 'seed.js': WRONG_JS },
    );
    // Every candidate meets this finding's input first, so none has to be shrunk.
    await project.run(['check', 'sum', 'seed.js', ...FEW]);
    run = await project.fuzz([...counted(20), ...AMPLE_TIME, '--shrink-time', '0']);
  });

  it.each(runnable)('%s', (name) => {
    const [, code, line] = FILES[name];
    const { verdict, counterexample, warnings, compileError } = run.of[name];
    expect([compileError, verdict, counterexample.input, counterexample.actual]).toEqual([null, 'WA', SMALLEST, '1\n']);
    const rejections = warnings.filter((warning) => warning.code !== 'unfinished');
    expect(rejections.map((warning) => [warning.code, warning.line])).toEqual(code ? [[code, line]] : []);
  });
});

// The sandbox is tried only against files and a loopback listener that these tests make.
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, it } from 'vitest';
import {
  asCandidates,
  counted,
  cpp,
  hasLanguage,
  hasTool,
  js,
  processesWith,
  python,
  SMALLEST,
  sumProblem,
  TestProject,
  until,
} from '../project.js';

const hasCpp = await hasLanguage('cpp');
const hasSandbox = hasCpp && (await hasTool('bwrap')) && (await hasLanguage('python'));
const FEW = [...counted(5), '--shrink-time', '0'];

describe.runIf(hasSandbox)('the sandbox', () => {
  it('keeps a program from our files, our environment and our listener, which --sandbox off does not', async () => {
    const server = createServer((socket) => socket.destroy());
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const project = new TestProject(sumProblem(), { 'home/secret.txt': 'secret', 'home/secret.h': 'int secret;' });
    const attempt = (code) => python(`try:\n    ${code}\n    total += 1\nexcept OSError:\n    pass`);
    const secret = JSON.stringify(project.path('home/secret.txt'));
    const programs = {
      'reads.py': attempt(`import os; os.stat(${secret})`),
      'reads.js': js(`sum += require('fs').existsSync(${secret});`),
      'reads.ts': js(`sum += Number(require('fs').existsSync(${secret}));`),
      'writes.py': attempt(`import os; os.utime(${JSON.stringify(project.path('home'))})`),
      'connects.py': attempt(`import socket; socket.create_connection(("127.0.0.1", ${server.address().port}))`),
      'includes.cpp': cpp(
        'sum += SEEN;',
        `#define SEEN 0\n#if __has_include("${project.path('home/secret.h')}")\n#define SEEN 1\n#endif`,
      ),
    };
    project.write(
      asCandidates({ ...programs, 'environment.py': python('import os\ntotal += "OUR_TOKEN" in os.environ') }),
    );
    const verdicts = async (...words) => {
      const { of } = await project.fuzz([...FEW, ...words], {
        OUR_TOKEN: 'secret',
        BANRYE_CACHE: project.path(words[1]),
      });
      expect(of['environment.py'].verdict).toBe('OK');
      return new Set(Object.keys(programs).map((name) => of[name].verdict));
    };
    expect([await verdicts('--sandbox', 'require'), await verdicts('--sandbox', 'off')]).toEqual([
      new Set(['OK']),
      new Set(['WA']),
    ]);
    server.close();
  });

  it('has a read-only system and a scratch folder that each case finds empty', async () => {
    const looks = python(
      'import os\ntotal += os.access("/usr", os.W_OK) + os.access(__file__, os.W_OK) + os.path.exists("note")\nos.mkdir("note")',
    );
    const project = new TestProject(sumProblem(), { 'a.py': looks });
    expect(await project.json(['check', 'sum', 'a.py', ...FEW, '--runner', 'fresh'])).toMatchObject({
      verdict: 'OK',
      cases: 5,
    });
  });
});

describe.runIf(hasCpp).each([
  ['in the sandbox', {}],
  ['without it', { BANRYE_WITHOUT: 'bubblewrap' }],
  ['on the floor', { BANRYE_WITHOUT: 'static,proc,bubblewrap' }],
])('nothing is left %s', (_, without) => {
  // The children are `sleep` with a length of their own, by which `ps` tells them from all others.
  const marked = (rest) => {
    const mark = `sleep 600.${randomInt(1e9)}`;
    // The pipe closes unwritten only if `sleep` starts. With no living child, the answer is wrong.
    const source = cpp(
      `int ends[2];
  pipe(ends);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  pid_t child = fork();
  if (child == 0) execl("/bin/sleep", "sleep", "${mark.slice(6)}", (char *)0), write(ends[1], "!", 1), _exit(1);
  close(ends[1]);
  char failed;
  sum += child < 0 || read(ends[0], &failed, 1) != 0 || waitpid(child, 0, WNOHANG) != 0;
  ${rest}`,
      '#include <fcntl.h>\n#include <sys/wait.h>\n#include <unistd.h>',
    );
    const project = new TestProject(sumProblem(), { 'a.cpp': source, 'tmp/.keep': '' });
    return { mark, project, env: { ...without, TMPDIR: project.path('tmp') } };
  };

  it('by a program that leaves children behind', async () => {
    const { mark, project, env } = marked('');
    expect(await project.json(['check', 'sum', 'a.cpp', ...counted(20)], env)).toMatchObject({
      status: 0,
      verdict: 'OK',
      cases: 20,
    });
    await until(() => processesWith(mark).length === 0);
    expect(fs.readdirSync(project.path('tmp'))).toEqual(['.keep']);
  });

  it.each(['SIGINT', 'SIGKILL'])('after %s', async (signal) => {
    const { mark, project, env } = marked('for (volatile int i = 0;; i = 0) {}');
    const { child, ended } = project.start(['check', 'sum', 'a.cpp', '--time', '1h', '--time-factor', '1000'], env);
    await until(() => processesWith(mark).length > 0);
    child.kill(signal);
    expect((await ended).status).toBe(signal === 'SIGINT' ? 130 : null);
    await until(() => processesWith(mark).length === 0);
    // What a killed run could not remove, the next one does.
    if (signal === 'SIGKILL') await project.run(['gen', 'sum', '--cases', '1', '--out', 'cases'], env);
    expect(fs.readdirSync(project.path('tmp'))).toEqual(['.keep']);
  });
});

it.runIf(await hasTool('clang++')).each(['clang++', 'clang++ -stdlib=libc++'])('works with %s', async (compiler) => {
  const project = new TestProject(sumProblem(), {
    'a.cpp': cpp('sum += std::vector<int>(n).size() >= 3;', '#include <bits/stdc++.h>'),
  });
  const result = await project.json(['check', 'sum', 'a.cpp', ...counted(100)], {
    CXX: compiler,
    CC: 'clang',
    BANRYE_WITHOUT: 'static,proc,bubblewrap',
  });
  expect([result.compileError, result.runner, result.counterexample?.input]).toEqual([null, 'fork', SMALLEST]);
});

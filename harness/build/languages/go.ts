import { realpathSync } from 'node:fs';
import path from 'node:path';
import { cacheFolder } from '../../bundle.js';
import type { Language } from '../language.js';
import { localFiles, SLASH_SYNTAX } from '../repair.js';
import { ask, findTool } from '../tools.js';

const FILE = 'main.go';

export const go: Language = {
  id: 'go',
  title: 'Go',
  extensions: ['.go'],
  install: 'apt install golang-go (macOS: brew install go)',
  repairs: localFiles(SLASH_SYNTAX, /os\.(?:Open|Create|ReadFile)/, (name) => name.endsWith('Create')),
  crash: {
    what: /^(?:panic|fatal error): (?:runtime error: )?([a-zA-Z ]*[a-z])/m,
    line: /main\.go:(\d+)/,
    outOfMemory: /out of memory/,
  },
  allow: ({ seconds, megabytes }) => ({ seconds: seconds + 2, megabytes: megabytes + 512 }),
  async find() {
    const [root, version] = (await ask([await findTool('go'), 'env', 'GOROOT', 'GOVERSION']))?.split('\n') ?? [];
    return root ? { command: [path.join(root, 'bin/go')], version, roots: [root, realpathSync(root)] } : undefined;
  },
  async compile(text, buildFolder) {
    // Go builds its standard library into this cache, which takes many seconds.
    const cache = cacheFolder('go');
    const environment = { GOCACHE: cache, GO111MODULE: 'off', CGO_ENABLED: '0', GOTOOLCHAIN: 'local' };
    buildFolder.write(FILE, text);
    const words = [...buildFolder.toolchain.command, 'build', '-trimpath', '-o', 'main', FILE];
    await buildFolder.run(words, { environment, writable: [cache], cpuSeconds: 120, dataMegabytes: 4096 });
    return { file: FILE, text, flags: [], adaptations: [], entry: 'main', shell: `go build -o main ${FILE} && ./main` };
  },
  launch: ({ entry }, folder) => ({ command: [path.join(folder, entry)] }),
};

import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { cacheFolder } from '../../bundle.js';
import { system } from '../../exec/system/index.js';
import type { BuildFolder } from '../folder.js';
import { CompileError, type Language } from '../language.js';
import { withOwnStreams } from '../platform.js';
import { localFiles, SLASH_SYNTAX } from '../repair.js';
import { ask, findTool } from '../tools.js';

const FILE = 'main.go';
const ENTRY = `main${system.native.suffix}`;

function goBuild(buildFolder: BuildFolder, cache: string): Promise<void> {
  const environment = { GOCACHE: cache, GO111MODULE: 'off', CGO_ENABLED: '0', GOTOOLCHAIN: 'local' };
  const words = [...buildFolder.toolchain.command, 'build', '-trimpath', '-o', ENTRY, FILE];
  return buildFolder.run(words, { environment, writable: [cache], cpuSeconds: 120, dataMegabytes: 4096 });
}

/** Go does not verify its cache. Damage there shows as an error about an import, or about no line of the source. */
function mayBeFromCache(error: unknown, cache: string): boolean {
  if (!(error instanceof CompileError) || error.ranAway) return false;
  const { message } = error;
  return (
    message.includes(cache) || !message.includes(`${FILE}:`) || /could not import|internal compiler error/.test(message)
  );
}

export const go: Language = {
  id: 'go',
  title: 'Go',
  extensions: ['.go'],
  install: system.shell.install.go,
  repairs: localFiles(SLASH_SYNTAX, /os\.(?:Open|Create|ReadFile)/, (name) => name.endsWith('Create')),
  crash: {
    what: /^(?:panic|fatal error): (?:runtime error: )?([a-zA-Z ]*[a-z])/m,
    line: /main\.go:(\d+)/,
    outOfMemory: /out of memory/,
  },
  allow: ({ seconds, megabytes }) => ({ seconds: seconds + 2, megabytes: megabytes + 512 }),
  async find() {
    const [root, version] = (await ask([await findTool('go'), 'env', 'GOROOT', 'GOVERSION']))?.split('\n') ?? [];
    return root
      ? { command: [path.join(root, 'bin', `go${system.native.suffix}`)], version, roots: [root, realpathSync(root)] }
      : undefined;
  },
  async compile(given, buildFolder) {
    const text = withOwnStreams('go', given);
    buildFolder.write(FILE, text);
    // Go builds its standard library into a cache of its own, which takes many seconds.
    const shared = cacheFolder('go');
    await goBuild(buildFolder, shared).catch(async (error) => {
      if (!mayBeFromCache(error, shared)) throw error;
      const empty = mkdtempSync(path.join(buildFolder.folder, 'cache-'));
      await goBuild(buildFolder, empty);
      await Promise.allSettled([empty, shared].map((folder) => rm(folder, { recursive: true, force: true })));
    });
    const shell = system.shell.line([{ words: ['go', 'build', '-o', ENTRY, FILE] }, { words: ['./main'] }]);
    return { file: FILE, text, ...(text !== given && { given }), flags: [], adaptations: [], entry: ENTRY, shell };
  },
  launch: ({ entry }, folder) => ({ command: [path.join(folder, entry)] }),
};

import path from 'node:path';
import { messageOf } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { LANGUAGES, languageOf, toolchainOf } from '../build/languages/index.js';
import { loadDefinition } from '../problem/definitions.js';
import { readLayout } from '../problem/layout.js';
import { readPackage } from '../problem/packages/index.js';
import { type Project, readSidecar } from '../problem/registry.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';

interface Listed {
  name: string;
  language?: string;
  expect?: string;
  error?: string;
}

function describeCandidate(file: string): Listed {
  const name = path.basename(file);
  try {
    const { language, expect } = readSidecar(file);
    return { name, language: languageOf(name, language).id, expect };
  } catch (error) {
    return { name, error: messageOf(error) };
  }
}

async function describeProblem(
  project: Project,
  name: string,
): Promise<{ name: string; title?: string; error?: string; candidates: Listed[] }> {
  const candidates = project.candidateFiles(name).map(describeCandidate);
  try {
    const { generator } = project.filesOf(name);
    const { title } = isFolder(generator)
      ? (readPackage(generator) ?? readLayout(generator).metadata)
      : (await loadDefinition(generator)).definition;
    return { name, title, candidates };
  } catch (error) {
    return { name, error: messageOf(error), candidates };
  }
}

export async function list({ project, terminal }: Invocation): Promise<CommandResult> {
  const problems = await Promise.all(project.problems().map((name) => describeProblem(project, name)));
  const toolchains = await Promise.all(
    LANGUAGES.map(async (language) => {
      const { id, extensions, install } = language;
      return { language: id, extensions, version: (await toolchainOf(language))?.version ?? null, install };
    }),
  );
  const problemRows = problems.flatMap(({ name, title = '', error, candidates }) => [
    [name, '', '', error ?? title],
    ...candidates.map(({ name, language = '', expect, error }) => [
      '',
      name,
      language,
      error ?? (expect ? `expected to fail with ${expect}` : ''),
    ]),
  ]);
  const toolchainRows = toolchains.map(({ language, extensions, version, install }) => [
    language,
    extensions.join(' '),
    version ?? `missing: ${install}`,
  ]);
  const lines = [
    ...(await terminal.table([['problem', 'candidate', 'language', ''], ...problemRows])),
    '',
    ...(await terminal.table([['language', 'files', 'toolchain'], ...toolchainRows])),
  ];
  return { status: EXIT.ok, json: { problems, toolchains }, lines };
}

// Builds a function with its driver, and calls it on every runner.

import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { type Build, build } from '../build/build.js';
import { functionsOf, snippetOf } from '../build/drivers/index.js';
import { prepareHost } from '../build/host.js';
import type { BuildOptions } from '../build/language.js';
import { languageOf } from '../build/languages/index.js';
import { classify } from '../exec/classify.js';
import { Runner } from '../exec/runner.js';
import { parseSignature, type Signature } from '../model/signature.js';
import type { Outcome } from '../model/verdict.js';

const hosting = prepareHost('auto');

export class TestFunction {
  private built?: Promise<Build>;
  readonly signature: Signature;

  /** With no `signature`, the problem's is the file's own. */
  constructor(
    readonly id: string,
    readonly text: string,
    signature?: string,
    readonly options: BuildOptions = {},
  ) {
    this.signature = signature ? parseSignature(signature) : functionsOf('file', text, languageOf('', id))[0];
  }

  private async buildText(text: string, options: BuildOptions): Promise<Build> {
    const language = languageOf('', this.id);
    const allowance = language.allow({ seconds: 5, megabytes: 256 });
    return build(text, { host: (await hosting).host, language, allowance, options });
  }

  build(): Promise<Build> {
    this.built ??= this.buildText(this.text, { ...this.options, signature: this.signature });
    return this.built;
  }

  async fresh(input: string, built: Promise<Build> = this.build()): Promise<Outcome> {
    const { program } = await built;
    const runner = new Runner((await hosting).host, program);
    const ending = await runner.fresh({ input, cpuSeconds: 10 }).finally(() => runner.close());
    return classify(ending, program);
  }

  /** What each warm runner prints for the inputs, the fastest first. */
  async warm(inputs: readonly string[]): Promise<string[][]> {
    const { program } = await this.build();
    const printed: string[][] = [];
    for (const each of program.warm) {
      const runner = new Runner((await hosting).host, { ...program, warm: [each] });
      const outputs: string[] = [];
      while (runner.isWarm && outputs.length < inputs.length)
        for (const result of await runner.warm(inputs.slice(outputs.length), 20))
          outputs.push(result.kind === 'output' ? result.stdout : result.kind);
      runner.close();
      printed.push(outputs);
    }
    return printed;
  }

  /** What the saved text prints under its shell command, as in a finding. */
  async byShell(input: string, environment: NodeJS.ProcessEnv = {}): Promise<string> {
    const { compiled } = await this.build();
    const cwd = fs.mkdtempSync(path.join((await hosting).host.scratch, 'shell-'));
    fs.writeFileSync(path.join(cwd, compiled.file), compiled.text);
    return execSync(compiled.shell, {
      cwd,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, ...environment },
    });
  }

  /** What the file prints once the snippet is pasted into it. */
  async bySnippet(input: string): Promise<string> {
    const snippet = snippetOf(this.text, languageOf('', this.id), this.signature, input) ?? '';
    const [above, below] = snippet.split(/^.* At the end of the file.*$/m);
    const { actual, stderr } = await this.fresh('', this.buildText(`${above}${this.text}\n${below}`, {}));
    return actual + stderr;
  }
}

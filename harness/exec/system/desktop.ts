import type { ChildProcess } from 'node:child_process';

/** The terminal, and the machine that the user sits at. */
export interface Desktop {
  /** The keys that end what is typed. */
  readonly endingKeys: string;
  /** All of the standard input, typed or piped. Throws `UserError` if it has come damaged. */
  readInput(): Buffer;
  /** A text in signs that the terminal has. */
  legible(text: string): string;
  /** JSON that any reader of the standard output decodes rightly. */
  decodable(json: string): string;
  /** Holds the machine awake until this process ends. */
  keepAwake(): Promise<void>;
  /** Does to another banrye what Ctrl-C would. The child must have been started with a channel for messages. */
  interrupt(child: ChildProcess): void;
}

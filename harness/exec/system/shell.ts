/** The user's shell. */
export interface Shell {
  /** A word as it is typed there. */
  quote(word: string): string;
}

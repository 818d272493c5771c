/** How building and running C, C++, Rust and Go here differs from a judge, which runs Linux on x86-64. */
export interface Native {
  /** The end of an executable's name. */
  readonly suffix: string;
}

/** How Python, Node and the JVM are found and started here. */
export interface Interpreters {
  /** The largest stack that Node's main thread can have. */
  readonly mostNodeStackMegabytes: number;
}

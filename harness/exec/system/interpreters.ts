/** How Python, Node and the JVM are found and started here, so that a program does what it would on a judge. */
export interface Interpreters {
  /** The commands that may start `python3` or `pypy3`, the likeliest first. */
  pythonCommands(name: string): readonly (readonly string[])[];
  /** Where `javac` or `kotlinc` may be, if it is not on the PATH. */
  otherPlacesOf(tool: string): readonly string[];
  readonly pythonRunners: readonly ('reuse' | 'fork')[];
  /** The words between Python's flags and a script. With a `frameFactor` above 1, they keep the limit on memory. */
  beforePythonScript(megabytes: number, frameFactor: number): readonly string[];
  /** How many times a judge's stack a deep recursion in CPython may need here. */
  readonly pythonFrameFactor: number;
  /** What `beforeNodeScript` adds to Node's memory. */
  readonly extraNodeMegabytes: number;
  /** The words between Node's flags and a script. */
  beforeNodeScript(stackMegabytes: number): readonly string[];
  /** The flags with which the user can run this source by hand. */
  typedNodeFlags(source: string): readonly string[];
  /** For a program in any of these languages. */
  readonly environment: Readonly<Record<string, string>>;
  readonly jvm: {
    /** For every JVM, a compiler's too. */
    readonly flags: readonly string[];
    /** For a program's JVM. A batch file could not pass them on. */
    readonly runFlags: readonly string[];
    /** Whether a JDK with this `os.arch` can have a judge's heap and stack. */
    suits(architecture: string): boolean;
    /** A folder's path as a JVM can take it in an argument. */
    pathOf(folder: string): string;
    /** The source with names that work here for /dev/stdin and /dev/stdout. */
    withStreamNames(source: string): string;
  };
}

export type OwnFolder = 'cache' | 'state' | 'data';

export interface Copying {
  /** Whether what a link leads to is copied in its place. */
  readonly dereference?: boolean;
  readonly filter?: (place: string) => boolean;
}

/** Where banrye keeps its own files, and how files are changed here. */
export interface Disk {
  /** Unless a variable of XDG names another place. */
  usualFolder(kind: OwnFolder): string;
  /** A folder among the temporary files that is this user's alone. It is made if need be. */
  privateFolder(name: string): string;
  /** Whether the error may only mean that another program has the file open. */
  mayBeLocked(error: unknown): boolean;
  /** Tries again for a while if the file is locked. `act` must be safe to repeat. */
  patiently<T>(act: () => T, seconds?: number): T;
  /** Removes a file, a link, or a folder with all in it, if it is there. */
  remove(place: string): void;
  /** Copies a file, or a folder with all in it, and makes the folders above the copy. */
  copy(from: string, to: string, how?: Copying): void;
}

/** The names of files. disk.ts has how files are changed. */
export interface Files {
  /** The whole path of a program on the PATH, or of one that is named by its path. */
  findTool(name: string): Promise<string | undefined>;
  /** One spelling for a whole path, however the user typed it. Links are not followed. */
  spelled(place: string): string;
  /** The name itself if a file may have it here, or else one that is like it. */
  allowedName(name: string): string;
  /** `target` is a path from the link's folder, with `/` between its parts. */
  link(target: string, link: string): void;
}

/** Windows takes a variable's name in any case, and writes `Path`. In a worker thread, `process.env` takes only that. */
export const variable = (name: string): string | undefined =>
  process.env[name] ?? Object.entries(process.env).find(([each]) => each.toUpperCase() === name.toUpperCase())?.[1];

export const windowsFolder = (): string => variable('SystemRoot') ?? 'C:\\Windows';

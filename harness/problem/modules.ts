import { importFile } from '../bundle.js';

/** The default export of a user's bundled file. Source maps make its errors name the user's own lines. */
export async function importDefault<T>(module: string): Promise<T> {
  process.setSourceMapsEnabled(true);
  return (await importFile(module)).default as T;
}

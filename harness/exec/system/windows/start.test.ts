import { afterEach, expect, it, vi } from 'vitest';
import { placeOf } from './start.js';

afterEach(() => vi.unstubAllEnvs());

it('passes on the variables that Windows needs, in whatever case they are written', () => {
  vi.stubEnv('PATH', undefined).stubEnv('Path', 'C:\\mingw64\\bin').stubEnv('SYSTEMROOT', 'C:\\Windows');
  const { environment } = placeOf(['a.exe'], { folder: 'work', readable: [] });
  expect(environment).toMatchObject({ PATH: 'C:\\mingw64\\bin', SystemRoot: 'C:\\Windows' });
});

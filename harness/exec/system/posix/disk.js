import fs from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import path from 'node:path';

const PLACES = { cache: '.cache', state: '.local/state', data: '.local/share' };

/** @type {import('../disk.js').Disk} */
export const posixDisk = {
  usualFolder: (kind) => path.join(homedir(), PLACES[kind], 'banrye'),
  privateFolder(name) {
    const folder = path.join(tmpdir(), `${name}-${userInfo().uid}`);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (fs.lstatSync(folder).uid !== userInfo().uid) throw new Error(`${folder} belongs to another user`);
    return folder;
  },
  mayBeLocked: () => false,
  patiently: (act) => act(),
  remove: (place) => fs.rmSync(place, { recursive: true, force: true, maxRetries: 3 }),
  copy: (from, to, how) => fs.cpSync(from, to, { ...how, recursive: true }),
};

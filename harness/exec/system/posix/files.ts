import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { which } from 'zx/core';
import type { Files } from '../files.js';

export const posixFiles: Files = {
  async findTool(name) {
    const found = await which(name, { nothrow: true });
    return found ? path.resolve(found) : undefined;
  },
  spelled: (place) => place,
  allowedName: (name) => name,
  link: (target, link) => symlinkSync(target, link),
};

import { present } from '../base/collections.js';
import { system } from '../exec/system/index.js';
import { findTool } from './tools.js';

/** The files that may be a tool, the one on the PATH first. Only running one shows that it is. */
export const placesOf = async (tool: string): Promise<string[]> => [
  ...new Set(present([await findTool(tool), ...system.interpreters.otherPlacesOf(tool)])),
];

#!/usr/bin/env node
import { packagePath, runScript, scriptOf } from './bundle.js';

runScript(await scriptOf(packagePath('harness/cli/main.ts')));

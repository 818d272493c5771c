#!/usr/bin/env node
import { importSource, packagePath } from './bundle.js';

await importSource(packagePath('harness/cli/main.ts'));

// Writes FILE.gz beside each file that is named. build.rs runs it.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

for (const file of process.argv.slice(2)) writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));

// Writes the pages' types from the server's OpenAPI document. With --check, fails if they are stale.
// It runs the Python in .venv, or the one that PYTHON names.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const TYPES = "server/web/schema.d.ts";
const HEADING = "// What the server sends and takes. Do not edit: `npm run types` writes it.\n\n";
const DESCRIBE = "import json, server.site; print(json.dumps(server.site.describe_api()))";
const OWN_PYTHON = process.platform === "win32" ? ".venv/Scripts/python.exe" : ".venv/bin/python";

const api = JSON.parse(execFileSync(process.env.PYTHON ?? OWN_PYTHON, ["-c", DESCRIBE]));
const options = { rootTypes: true, rootTypesNoSchemaPrefix: true };
// The pages name only the bodies, and the routes would make the file three times as long.
const types = HEADING + astToString(await openapiTS({ ...api, paths: {} }, options));

if (!process.argv.includes("--check")) writeFileSync(TYPES, types);
else if (readFileSync(TYPES, "utf8").replaceAll("\r\n", "\n") !== types) {
  console.error(`${TYPES} is stale. Run: npm run types`);
  process.exitCode = 1;
}

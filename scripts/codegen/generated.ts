import { readCatalogue } from '../../src/daemon/catalogue.js';
import { declarations } from './declarations.js';
import { requestSchema } from './json-schema.js';
import { pythonMethods } from './python.js';
import { reference } from './reference.js';

/** The checked-in files that come from the verb table, by their path in the repository. */
export function generatedFiles(): Record<string, string> {
  const catalogue = readCatalogue();
  return {
    'protocol/actions.schema.json': requestSchema(catalogue),
    'protocol/tsaagan.d.ts': declarations(catalogue),
    'docs/verbs.md': reference(catalogue),
    'clients/python/tsaagan/_verbs.py': pythonMethods(catalogue),
  };
}

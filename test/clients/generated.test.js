import { readFileSync } from 'node:fs';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../dist/generated.js';
import { execute, launcher, repository } from './support.js';

test.for(Object.entries(generatedFiles()))('%s is up to date; if not, run `npm run generate`', ([path, text]) => {
  expect(readFileSync(repository(path), 'utf8')).toBe(text);
});

test('`tsaagan protocol` names a schema that tells right requests from wrong ones', async () => {
  const { schema, types } = JSON.parse((await execute(process.execPath, [launcher, 'protocol'])).stdout);
  expect(readFileSync(types, 'utf8')).toContain('export interface Verbs');
  const validate = new AjvJsonSchemaValidator().getValidator(JSON.parse(readFileSync(schema, 'utf8')));
  const requests = [
    { action: 'goto', args: { url: 'example.com', timeout: 500 } },
    { action: 'snapshot' },
    { action: 'goto' },
    { action: 'click', args: { txet: 'Save' } },
    { action: 'clik' },
  ];
  expect(requests.map((request) => validate(request).valid)).toEqual([true, true, false, false, false]);
});

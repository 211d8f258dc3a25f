// Rewrites the checked-in files that come from the verb table. Run by `npm run generate`, after a build.
import { writeFileSync } from 'atomically';
import { generatedFiles } from '../dist/generated.js';

for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);

// Type-checked by sdk.test.js as a user's project would be. Never run.
import { createTsaagan, Tsaagan } from 'tsaagan/sdk';

await using browser = createTsaagan({ mode: 'native', launch: true, timeoutMs: 5000 });
const other: Tsaagan = new Tsaagan();

const opened = await browser.goto('example.com', { expectText: 'Example', signal: new AbortController().signal });
if (opened.ok) opened.data.title.toUpperCase();
else opened.hint.toUpperCase();
opened.verify?.changes.join();

await other.snapshot();
await other.click({ ref: 'e5', button: 'right' });
await other.fillForm([{ label: 'Name', value: 'Ada' }], { submit: true });
await other.switchTab(1);

// @ts-expect-error: the URL is required.
await browser.goto({});
// @ts-expect-error: there is no such button.
await browser.click({ ref: 'e5', button: 'top' });
// @ts-expect-error: there is no such argument.
await browser.snapshot({ ful: true });
// @ts-expect-error: there is no such mode.
createTsaagan({ mode: 'natve' });

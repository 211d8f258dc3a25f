import { compileEagerly } from '../base/eager-compile.js';
import { Daemon } from './server.js';

const daemon = new Daemon();

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => daemon.end());
// A write beyond a limit on file size must fail by itself. The lock library would end the process on this signal.
process.on('SIGXFSZ', () => undefined);
// A stray promise in one session is logged; it must not take the other sessions' browsers down.
process.on('unhandledRejection', (error) => console.error(new Date(), error));
process.on('uncaughtException', (error) => {
  console.error(new Date(), error);
  process.exitCode = 1;
  void daemon.end();
});

const serving = await daemon.listen().catch((error: unknown) => {
  console.error(new Date(), error);
  process.exit(1);
});
if (!serving) process.exit(0);
compileEagerly();
if (process.connected) process.send?.('ready');

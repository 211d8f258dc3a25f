// The native-messaging host. The browser starts it, and it lives as long as the extension holds its port.
// It listens rather than dials, so that daemons come and go without the extension having to notice.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { homeFolder } from '../../base/home.js';
import { socketPath } from '../../base/socket-path.js';
import { frameReader, toFrame } from './framing.js';
import { LAUNCH_VARIABLE, type NativeHostRecord } from './native-host-record.js';
import { pieceJoiner, toPieces } from './pieces.js';
import type { Envelope, Piece } from './protocol.js';

const stem = join(homeFolder('hosts'), String(process.pid));
const record: NativeHostRecord = {
  version: 1,
  pid: process.pid,
  browserPid: process.ppid,
  socket: socketPath(join('hosts', String(process.pid))),
  launchId: process.env[LAUNCH_VARIABLE],
};
const daemons = new Map<number, Socket>();
let lastClient = 0;

function tellExtension(envelope: Envelope): void {
  process.stdout.write(toFrame(JSON.stringify(envelope)));
}

function serve(socket: Socket): void {
  const client = ++lastClient;
  daemons.set(client, socket);
  socket.on(
    'data',
    frameReader((text) => toPieces(client, text).forEach(tellExtension)),
  );
  socket.on('error', () => socket.destroy());
  socket.on('close', () => {
    daemons.delete(client);
    tellExtension({ client, left: true });
  });
}

function removeFiles(): void {
  for (const file of [stem, `${stem}.json`]) rmSync(file, { force: true });
}

const joinPiece = pieceJoiner();
process.stdin.on(
  'data',
  frameReader((json) => {
    const piece = JSON.parse(json) as Piece;
    const text = joinPiece(piece);
    if (text !== undefined) daemons.get(piece.client)?.write(toFrame(text));
  }),
);
process.stdin.on('close', () => process.exit());
process.on('SIGTERM', () => process.exit());
process.on('exit', removeFiles);

removeFiles();
createServer(serve).listen(record.socket, () => {
  writeFileSync(`${stem}.new`, JSON.stringify(record));
  renameSync(`${stem}.new`, `${stem}.json`);
});

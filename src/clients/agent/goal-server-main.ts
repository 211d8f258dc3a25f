import { once } from 'node:events';
import { messageOf } from '../../base/errors.js';
import { GoalServer, type ServerSettings } from './goal-server.js';

// The detached process of `serve`. Its settings come by message, as the token must not show in its arguments.

const [settings] = (await once(process, 'message')) as [ServerSettings];
const server = new GoalServer(settings);
process.send?.(
  await server.listen().then(
    (port) => ({ port }),
    (error: unknown) => ({ error: messageOf(error) }),
  ),
);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());

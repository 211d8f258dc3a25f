import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Session } from '../../engine/session/session.js';
import { findMatches, type TargetSpec } from '../../engine/targets/targets.js';
import { detectProvider, providerOrigins } from '../api/providers.js';
import { redactor } from '../secrets/redactor.js';

const KEY = /(?<!\S)[\w.~+/=:|-]{16,}(?!\S)/g;

async function readTarget(
  session: Session,
  spec: TargetSpec,
  deadline: Deadline,
): Promise<{ text: string; origin: string }> {
  if ('ref' in spec) {
    const { frame, document, handle } = session.refs.get(spec.ref);
    return frame.call('takeSecret', handle.node, deadline, { document });
  }
  const { matches, count } = await findMatches(await session.tab(deadline), spec.query, 'any', 1, deadline);
  const [only] = matches;
  if (only && count === 1)
    return only.frame.call('takeSecret', only.match.node, deadline, { document: only.frame.document });
  throw new TsaaganError(
    count ? 'ambiguous_target' : 'not_found',
    `${count} elements match.`,
    'Name the one that shows the key.',
  );
}

/** The key that an element shows, and the origins that it is for if the caller names none. */
export async function captureKey(
  session: Session,
  service: string,
  spec: TargetSpec,
  deadline: Deadline,
): Promise<{ secret: string; origins: string[] }> {
  const { text, origin } = await readTarget(session, spec, deadline);
  const [secret, ...others] = text.match(KEY) ?? [];
  if (secret === undefined || others.length > 0 || secret.includes('...')) {
    throw new TsaaganError(
      'not_found',
      'The element does not show one whole key.',
      'Reveal the key, and name the element that holds it alone. Nothing was stored.',
    );
  }
  redactor.learn(secret);
  const atProvider = detectProvider(origin) === service.toLowerCase() && providerOrigins(service).length > 0;
  return { secret, origins: atProvider ? providerOrigins(service) : [origin] };
}

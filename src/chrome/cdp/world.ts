import type { Protocol } from 'devtools-protocol';
import { TsaaganError, tolerate } from '../../base/errors.js';
import type { Link, Params, SessionId } from './link.js';
import { pageScript, thrownText } from './page-script.js';

const SCAN_GROUP = 'tsaagan-scan';
/** A page that makes shadow hosts faster than they can be examined must not hold a call for ever. */
const DEEPEST_SCAN = 12;

interface SerializedShadowHost {
  value?: { shadowRoot?: { value?: { mode: string; backendNodeId: number } } | null };
}

/** Our isolated world in one document, with the page runtime installed. */
export class World {
  private readonly installed: Promise<unknown>;

  constructor(
    private readonly link: Link,
    readonly session: SessionId,
    readonly context: Protocol.Runtime.ExecutionContextDescription,
  ) {
    this.installed = this.evaluate({ expression: `${pageScript('page.js')};${pageScript('closed-roots.js')}` });
  }

  /** One round trip, unless elements have arrived that may hide a closed shadow root. */
  async call(request: string): Promise<string> {
    const argument = JSON.stringify(request);
    for (let depth = 0; ; depth++) {
      const callee = depth < DEEPEST_SCAN ? '__tsaaganRoots.callIfScanned' : '__tsaagan.call';
      const [, { value }] = await Promise.all([
        this.installed,
        this.evaluate({ expression: `${callee}(${argument})` }),
      ]);
      if (typeof value === 'string') return value;
      await this.adoptClosedRoots();
    }
  }

  /** A context's number is reused by the next renderer, where it may mean the page's own world. Its unique id is not. */
  async evaluate(params: Params<'Runtime.evaluate'>): Promise<Protocol.Runtime.RemoteObject> {
    const { result, exceptionDetails } = await this.link.send(
      'Runtime.evaluate',
      { ...params, uniqueContextId: this.context.uniqueId, silent: true },
      this.session,
    );
    if (!exceptionDetails) return result;
    throw new TsaaganError('internal', `The page runtime failed: ${thrownText(exceptionDetails)}`, 'Try `reload`.');
  }

  private async adoptClosedRoots(): Promise<void> {
    const { link, session } = this;
    const { deepSerializedValue } = await this.evaluate({
      expression: '__tsaaganRoots.takeSuspects()',
      objectGroup: SCAN_GROUP,
      serializationOptions: { serialization: 'deep', additionalParameters: { maxNodeDepth: 0 } },
    });
    const shadowHosts: SerializedShadowHost[] = deepSerializedValue?.value ?? [];
    const roots = shadowHosts.flatMap(({ value }) => value?.shadowRoot?.value ?? []);
    const adoptions = roots.map(async ({ backendNodeId }) => {
      const wanted = { backendNodeId, executionContextId: this.context.id, objectGroup: SCAN_GROUP };
      const { object } = await link.send('DOM.resolveNode', wanted, session);
      const adopt = { objectId: object.objectId, functionDeclaration: 'function () { __tsaaganRoots.adopt(this) }' };
      await link.send('Runtime.callFunctionOn', adopt, session);
    });
    await Promise.all(adoptions.map((adoption) => adoption.catch(tolerate('document_gone'))));
    await link.send('Runtime.releaseObjectGroup', { objectGroup: SCAN_GROUP }, session);
  }
}

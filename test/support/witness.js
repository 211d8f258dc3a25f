// Runs first in every test page, and tells the server what the page saw. It speaks over a WebSocket, which is neither
// a request nor a change to the document, so that being watched never looks like an effect.
(() => {
  const page = new URL(document.currentScript.src).hash.slice(1);
  const waiting = [];
  let socket;

  const send = (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    else waiting.push(message);
  };

  const answer = async ({ data }) => {
    const { id, source } = JSON.parse(data);
    try {
      // biome-ignore lint/security/noGlobalEval: the test's own question about its own page
      send({ id, value: source && (await window.eval(source)) });
    } catch (error) {
      send({ id, error: String(error) });
    }
  };

  const connect = () => {
    socket = new WebSocket(`ws://${location.host}/${page}`);
    socket.onopen = () => waiting.splice(0).forEach(send);
    socket.onmessage = answer;
  };
  connect();
  addEventListener('pagehide', () => socket.close());
  addEventListener('pageshow', ({ persisted }) => persisted && connect());

  window.saw = (value) => send({ saw: value });

  const record = (event) => {
    const path = event.composedPath();
    send({
      event: {
        type: event.type,
        id: path.find((node) => node.id)?.id ?? path[0].localName,
        trusted: event.isTrusted,
        key: event.key,
        button: event.button,
        x: event.clientX,
        y: event.clientY,
        modifiers: ['Alt', 'Control', 'Meta', 'Shift'].filter((name) => event.getModifierState?.(name)),
      },
    });
  };
  const types = 'mousedown mouseup click dblclick auxclick contextmenu keydown keyup paste input change submit';
  const only = new URL(document.currentScript.src).searchParams.get('only');
  for (const type of (only || types).split(' ')) document.addEventListener(type, record, true);
})();

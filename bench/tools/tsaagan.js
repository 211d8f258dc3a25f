import { faces } from './clients.js';

/** Where nothing is `started`, the MCP server starts a headless browser by itself. */
export const tsaaganBy =
  (face, { started }) =>
  async (lab, place) => {
    if (started) await place.start();
    const call = await faces[face](lab, place);
    return {
      open: (url) => call('goto', { url }),
      snapshot: () => call('snapshot', {}),
      click: (ref) => call('click', { ref }),
      fill: (ref, text) => call('type', { ref, text }),
      fillForm: (fields) =>
        call('fill_form', { fields: fields.map(({ ref, text }) => ({ ref, value: text })), submit: true }),
    };
  };

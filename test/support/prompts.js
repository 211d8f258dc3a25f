const next = `<button style="position: absolute; left: 220px; top: 70px" onclick="saw('next')">Next</button>`;

/** Pages that make the browser ask the person something. `Next` lies under a permission prompt. */
export const pages = {
  permission: `<button onclick="Notification.requestPermission().then(saw)">Notify me</button> ${next}
    <button onclick="navigator.geolocation.getCurrentPosition(() => {}, ({ code }) => code === 1 && saw('refused'))">Use my location</button>`,
  print: `<button onclick="saw('printing'); print(); saw('closed')">Print receipt</button> ${next}`,
  pickers: `<button onclick="showOpenFilePicker().then(([file]) => saw(file.name), ({ name }) => saw(name))">Open file</button>
    <button onclick="showSaveFilePicker({ suggestedName: 'note.txt' }).then(({ name }) => saw(name))">Export</button>`,
};

let realms = 0;

/** An address behind HTTP Basic authentication. `offered` lists each login that its server has got. */
export function basicRealm(site, user, password, origin = 'main') {
  const path = `/realm-${++realms}/`;
  const offered = [];
  site.route(path, ({ headers }, response) => {
    const login = headers.authorization && Buffer.from(headers.authorization.slice(6), 'base64').toString();
    if (login) offered.push(login);
    const challenge = { 'www-authenticate': `Basic realm="${path}"` };
    const isRight = login === `${user}:${password}`;
    response.writeHead(isRight ? 200 : 401, { 'content-type': 'text/html', ...(!isRight && challenge) });
    response.end(isRight ? '<h1>Welcome</h1>' : '<h1>Members only</h1>');
  });
  return { url: site.origins[origin] + path, offered };
}

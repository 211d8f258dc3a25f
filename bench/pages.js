import { repeat } from '../test/support/html.js';

export function table(rows) {
  const row = (n) => `<tr><td>Customer ${n}<td>${(n * 7919) % 1000}.00<td><a href="#${n}">Open</a>`;
  return `<table>${repeat(rows, row)}</table>`;
}

/** A field, and a button that counts its clicks. The count is a heading, which even the leanest snapshot shows. */
export function counterPage(site, more = '') {
  return site.page(`<h1>Account</h1><label>Name <input id="field"></label>
    <button id="save" onclick="saw(++count); out.textContent = 'Saved ' + count + ' times'">Save</button>
    <h2 id="out">Not saved</h2><script>let count = 0</script>${more}`);
}

export const formLabels = 'Given Family Company Street City Region Postcode Country Phone Role'.split(' ');

/** Ten fields that are posted to the server. `posted()` gives the values in the latest post. */
export function formPage(site) {
  site.route('/register', (_, response) => response.end('ok'));
  const page =
    site.page(`<form id="form">${formLabels.map((label) => `<p><label>${label} <input name="${label}"></label>`).join('')}
    <button>Register</button></form><h2 id="out">Not registered</h2>
    <script>form.onsubmit = async (event) => {
      event.preventDefault();
      await fetch('/register', { method: 'POST', body: new URLSearchParams(new FormData(form)) });
      out.textContent = 'Registered ' + form.Given.value;
    }</script>`);
  const posted = () => {
    const post = site.requests.findLast(({ method, headers }) => method === 'POST' && headers.referer === page.url);
    return [...new URLSearchParams(post?.body).values()];
  };
  return { page, posted };
}

/** Waits until the page has loaded and been laid out, so that neither is counted as a tool's time. */
export function settled(page) {
  return page.eval(async () => {
    if (document.readyState !== 'complete') await new Promise((done) => addEventListener('load', done));
    document.body.getBoundingClientRect();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  });
}

/** The site that the docs call shop.example.com. Its pages tell the server what was done, at `/did`. */
export function serveShop(site) {
  const report = `<script>function did(what, text) { fetch('/did?what=' + what); out.textContent = text }</script><p id="out"></p>`;
  const page = (path, title, body) => site.page(`<h1>${title}</h1>${body}${report}`, { path, title });
  const products = `<ul><li>Desk lamp <a href="/lamp">Details</a><li>Floor lamp <a href="/floor">Details</a></ul>`;
  const order = (number) =>
    `<tr><td>Order ${number}<td><button onclick="did('track-${number}', '${number} is on its way')">Track</button>`;

  page('/', 'Shop', `<form action="/search"><label>Search <input name="q"></label></form>${products}`);
  page('/search', '2 results', products);
  page('/lamp', 'Desk lamp', 'Dimmable.');
  page(
    '/orders',
    'Orders',
    `<table><tr><th>Order<th>Action${order(1001)}${order(1002)}</table>
    <button onclick="if (confirm('Sure?')) did('archive', 'Archived')">Archive all</button>`,
  );
  page(
    '/contact',
    'Contact',
    `<label>Name <input id="sender"></label> <label>Message <textarea></textarea></label>
    <select id="topic" aria-label="Topic"><option>Orders<option>Products</select>
    <label><input type="checkbox" id="reply"> Reply by email</label>
    <label>Attachment <input type="file" onchange="did(files[0].name, 'Attached ' + files[0].name)"></label>
    <button onclick="did([sender.value, topic.value, reply.checked], 'From ' + sender.value)">Preview</button>`,
  );
  site.route('/did', (_, response) => response.end());
}

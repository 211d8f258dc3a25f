/** The page that the samples were made on. It is served by a `route`, so that they hold no port. */
export const SHOP = 'https://shop.example';
export const shopRoute = {
  url: `${SHOP}/*`,
  contentType: 'text/html',
  body: `<title>Shop</title><script>window.sent = []</script>
    <label>Item <input id=item></label> <label>City <input id=city></label> <label>Password <input id=pass type=password></label>
    <button onclick="sent.push([item.value, city.value, pass.value]); out.textContent = 'Kept for later'">Keep</button><p id=out></p>`,
};

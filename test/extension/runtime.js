// Stands in for the page runtime, so that the channel is tested by itself.
globalThis.__tsaagan ??= {
  call(request) {
    const { echo, click, text } = JSON.parse(request);
    if (echo !== undefined) return echo;
    if (click) document.getElementById(click).click();
    if (text) return document.getElementById(text)?.textContent ?? '';
    return JSON.stringify({ url: location.href, ready: document.readyState, focused: document.hasFocus() });
  },
};

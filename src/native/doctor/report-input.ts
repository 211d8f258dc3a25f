interface PageEvent {
  target: { id: string; value?: string };
  isTrusted: boolean;
  shiftKey: boolean;
  deltaX: number;
  deltaY: number;
}

interface PageGlobals {
  addEventListener(type: string, listener: (event: PageEvent) => void): void;
  confirm(question: string): boolean;
  navigator: { sendBeacon(url: string, text: string): void };
  document: {
    body: { append(text: string): void };
    createElement(name: 'input'): { type: string; files: { name: string }[]; onchange(): void; click(): void };
  };
}

/** Runs in the self-test's page, from its own source text, and tells the server what real input arrived. */
export function reportInput(): void {
  const page = globalThis as unknown as PageGlobals;
  const tell = (text: string): void => {
    page.navigator.sendBeacon('/saw', text);
    page.document.body.append(` [${text}]`);
  };
  const on = (type: string, listener: (event: PageEvent) => void): void =>
    page.addEventListener(type, (event) => event.isTrusted && listener(event));
  on('dblclick', () => tell('double click'));
  on('input', ({ target }) => tell(`${target.id} is ${target.value}`));
  on('wheel', ({ deltaX, deltaY }) => tell(`wheel ${Math.sign(deltaX)} ${Math.sign(deltaY)}`));
  on('click', ({ target, shiftKey }) => {
    if (shiftKey) tell('shift click');
    if (target.id === 'ask') tell(`answered ${page.confirm('Let the self-test go on?')}`);
    if (target.id !== 'attach') return;
    // An input that is not in the page can be filled only through the system's panel.
    const picker = page.document.createElement('input');
    picker.type = 'file';
    picker.onchange = () => tell(`got ${picker.files[0]?.name}`);
    picker.click();
  });
}

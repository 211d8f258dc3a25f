export const pages = {
  async shell(app) {
    const { Terminal } = await import('@xterm/xterm');
    await import('@xterm/xterm/css/xterm.css');
    const terminal = new Terminal({ rows: 8, cols: 40 });
    terminal.open(app);
    terminal.write('$ ');
    let received = '';
    terminal.onData((data) => {
      received += data;
      if (app.dataset.page === 'shell') terminal.write(data.replace('\r', '\r\ndone\r\n$ '));
    });
    return () => received;
  },
  silent: (app) => pages.shell(app),
};

const COMMAND = 'grep -R "Some Words" ~/notes | sort --unique > /tmp/Found.txt';

export const tasks = [
  {
    name: 'a command that wraps goes in with Enter, and nothing else does',
    page: 'shell',
    call: ['type', { label: 'Terminal input', text: COMMAND, submit: true }],
    model: `${COMMAND}\r`,
    reply: { warning: expectedWarning('shows') },
    quick: true,
  },
  {
    name: 'keys that are not echoed are said to be unconfirmed',
    page: 'silent',
    call: ['type', { selector: '#app', text: 'yes' }],
    model: 'yes',
    reply: { warning: expectedWarning('does not show') },
  },
  {
    name: 'a line break would run a command, and is refused',
    page: 'shell',
    call: ['type', { selector: '#app', text: 'ls\nls' }],
    model: '',
    fails: 'bad_usage',
  },
];

function expectedWarning(words) {
  return { asymmetricMatch: (warning) => String(warning).includes(words) };
}

const within = (...folders) => `^src/(${folders.join('|')})/`;
const faces = ['cli', 'mcp', 'sdk', 'agent'];
const drivers = ['native', 'cdp', 'extension', 'browser'];
const features = ['vision', 'som', 'secrets', 'policy', 'memory', 'api', 'doctor', 'inspect'];
const atRunTime = { dependencyTypesNot: ['type-only'] };

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: atRunTime }),
    forbid('base-stands-alone', { path: within('base') }, { path: '^src/', pathNot: within('base') }),
    forbid('page-stands-alone', { path: within('page') }, { path: '^src/', pathNot: within('page', 'base') }),
    forbid(
      'page-code-stays-in-the-page',
      { pathNot: [within('page'), '^src/extension/browser/'] },
      { path: within('page'), pathNot: '^src/page/protocol' },
    ),
    forbid(
      'engine-knows-only-ports',
      { path: within('engine') },
      { path: '^src/', pathNot: within('engine', 'base', 'page') },
    ),
    forbid(
      'verbs-know-no-driver',
      { path: within('verbs') },
      { path: within('native', 'cdp', 'extension'), ...atRunTime },
    ),
    forbid(
      'drivers-and-features-sit-below-verbs',
      { path: within(...drivers, ...features, 'modes') },
      { path: within('verbs', 'daemon', ...faces) },
    ),
    forbid('verbs-sit-below-the-daemon', { path: within('verbs') }, { path: within('daemon', ...faces) }),
    forbid('daemon-sits-below-the-faces', { path: within('daemon') }, { path: within(...faces) }),
    forbid(
      'faces-go-through-the-daemon',
      { path: within(...faces) },
      { path: within('engine', 'verbs', 'modes', 'vision', 'som', ...drivers), ...atRunTime },
    ),
  ],
  options: { parser: 'swc', doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: 'specify' },
};

// Node-RED as a user would run it, but with every road to the outside closed.
module.exports = {
  uiHost: '127.0.0.1',
  uiPort: Number(process.env.EDITOR_PORT),
  flowFile: 'flows.json',
  credentialSecret: false,
  adminAuth: {
    type: 'credentials',
    users: async (username) => ({ username, permissions: '*' }),
    authenticate: async (username, password) =>
      username === process.env.EDITOR_USER && password === process.env.EDITOR_PASSWORD
        ? { username, permissions: '*' }
        : null,
  },
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
};

/** Renders `view(value, setValue)` with React, and gives the reader of that value. */
export async function renderWithState(app, initial, view) {
  const [{ createElement, useState }, { flushSync }, { createRoot }] = await Promise.all([
    import('react'),
    import('react-dom'),
    import('react-dom/client'),
  ]);
  let latest;
  function Page() {
    const [value, setValue] = useState(initial);
    latest = value;
    return view(value, setValue);
  }
  flushSync(() => createRoot(app).render(createElement(Page)));
  return () => latest;
}

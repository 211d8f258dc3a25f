/** Runs `work`, and gives its result and how long it took. */
export async function timed(work) {
  const startedAt = performance.now();
  const result = await work();
  return { ms: performance.now() - startedAt, result };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/**
 * Takes one sample from each contender in turn, starting one further on in each round, so that a change in the
 * machine's load falls on all alike. A contender with one wrong sample gets no figure.
 */
export async function measureRow(row, lab, names, rounds) {
  const contenders = names.map((name) => ({ name, values: [], failed: false }));
  const attempt = async (contender, work) => {
    if (contender.failed) return;
    try {
      await work();
    } catch (error) {
      contender.failed = true;
      console.error(`  ${contender.name} failed: ${error.message.slice(0, 1500)}`);
    }
  };

  for (const contender of contenders) {
    await attempt(contender, async () => {
      contender.sample = await row.prepare(lab, contender.name);
    });
  }
  const warmUps = row.once ? 0 : (row.warmUps ?? 1);
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const offset of contenders.keys()) {
      const contender = contenders[(round + offset) % contenders.length];
      await attempt(contender, async () => contender.values.push(await contender.sample(round + 1)));
    }
  }
  return contenders.map(({ name, values, failed }) => ({ name, failed, value: median(values.slice(warmUps)) }));
}

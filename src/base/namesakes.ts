interface Named {
  role: string;
  name: string;
  states?: string[];
}

/** Whether another line has the same role and name, so that only its row tells this one apart. */
export function hasNamesake(line: Named, among: readonly Named[]): boolean {
  // With no name, the hint among its states stands for one.
  const callingOf = ({ name, states }: Named): string | undefined => name || states?.join();
  return among.some((other) => other !== line && other.role === line.role && callingOf(other) === callingOf(line));
}

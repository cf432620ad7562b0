// Cuts a function out of a C file, so that a paper's page shows the code that really runs.

/** From the line that begins its definition, to its closing brace. */
export function functionIn(source: string, name: string): string {
  const [definition] = new RegExp(`^\\w[^\\n;]*\\b${name}\\([^;{]*\\{\\n[^]*?^\\}`, 'm').exec(source) ?? [];
  if (!definition) throw new Error(`The source does not define ${name}.`);
  return definition;
}

import { UserError } from './errors.ts';

/** Finds a device or an attack by its name. */
export function findNamed<Item extends { name: string }>(items: Item[], name: string, kind: string): Item {
  const found = items.find((item) => item.name === name);
  if (found) return found;
  throw new UserError(
    `There is no ${kind} "${name}". Choose from ${items.map((item) => item.name).join(', ')}.`,
  );
}

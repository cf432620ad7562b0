/** What follows `-O`. */
export const LEVELS = ['0', '1', '2', 's'] as const;
export type Level = (typeof LEVELS)[number];

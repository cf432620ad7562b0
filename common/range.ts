/** A half-open range. */
export interface Range {
  from: number;
  to: number;
}

export function* splitRange({ from, to }: Range, size: number): Generator<Range> {
  for (let start = from; start < to; start += size) yield { from: start, to: Math.min(to, start + size) };
}

export function numbersIn({ from, to }: Range): number[] {
  return Array.from({ length: to - from }, (_, offset) => from + offset);
}

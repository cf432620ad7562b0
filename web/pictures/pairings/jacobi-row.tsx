import type { ReactNode } from 'react';
import { jacobiOperations, type Operation } from '../../../lessons/worked/sampling.ts';
import { type Block, Label, Row } from '../kit/index.ts';

const BLOCKS: Record<Operation, Block> = {
  halve: { text: '½' },
  swap: { text: 'swap', width: 46, tone: 'second', solid: true },
  subtract: { text: '−', tone: 'first' },
};

export const swapsFor = (number: number): number =>
  jacobiOperations(number).filter((operation) => operation === 'swap').length;

/** The operations of one Jacobi symbol, in time, under a title. It is 48 high. */
export function JacobiRow({ y, number, title }: { y: number; number: number; title: string }): ReactNode {
  const blocks = jacobiOperations(number).map((operation) => BLOCKS[operation]);
  return (
    <>
      <Label x={1} y={y + 9} anchor="start">
        {title}
      </Label>
      <Row x={1} y={y + 21} pitch={22} height={26} blocks={blocks} />
    </>
  );
}

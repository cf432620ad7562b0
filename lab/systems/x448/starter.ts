import { swapStarter } from '../curves/swap-starter.ts';

/** The attack script that the playground offers first, by kind of device. */
export const starters = { x448: swapStarter(448, 5813, 58) };

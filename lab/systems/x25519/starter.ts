import { swapStarter } from '../curves/swap-starter.ts';

/** The attack script that the playground offers first, by kind of device. */
export const starters = { x25519: swapStarter(255, 13_340, 39) };

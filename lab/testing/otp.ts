// Garblings for tests.
import { CIRCUITS } from '../systems/otp/circuits/catalogue.ts';
import { OPTIMIZED } from '../systems/otp/circuits/compiler.ts';
import { designOf, openOtp } from '../systems/otp/design.ts';
import { Garbling } from '../systems/otp/garbling.ts';

export const otp = await openOtp();

export const seedOf = (number) => new Uint8Array(Uint32Array.of(number, 0, 0, 0, 0, 0, 0, 0).buffer);

export const designFor = (name, holdOff) => designOf(CIRCUITS.get(name)(), OPTIMIZED, holdOff);

/** Of a small circuit, with the sender's number `x`. */
export const garblingOf = (design, x, seed = 1) => new Garbling(otp, design, Uint8Array.of(x), seedOf(seed));

// Garblings for tests.
import { CIRCUITS } from '../systems/otp/circuits/catalogue.ts';
import { OPTIMIZED } from '../systems/otp/circuits/compiler.ts';
import { designOf, openOtp } from '../systems/otp/design.ts';
import { Garbling } from '../systems/otp/garbling.ts';
import { bytesFor } from '../systems/otp/parameters.ts';
import { Port } from '../systems/otp/port.ts';

export const otp = await openOtp();

export const seedOf = (number) => new Uint8Array(Uint32Array.of(number, 0, 0, 0, 0, 0, 0, 0).buffer);

export const designFor = (name, holdOff) => designOf(CIRCUITS.get(name)(), OPTIMIZED, holdOff);

/** Of a small circuit, with the sender's number `x`. */
export const garblingOf = (design, x, seed = 1) => new Garbling(otp, design, Uint8Array.of(x), seedOf(seed));

export function evaluateOnHost(otp, token, input) {
  const { outputBits, program } = token.design;
  const port = new Port(token);
  const output = new Uint8Array(bytesFor(outputBits));
  const status = otp.evaluate((bus) => port.serve(bus), input, output, program.slotCount);
  return { status, output, labels: port.returned };
}

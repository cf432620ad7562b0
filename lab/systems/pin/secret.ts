import type { Device } from '../../core/device.ts';

export const PIN_LENGTH = 8;

/** The ASCII codes of 0 to 9. */
export const DIGITS = [...new TextEncoder().encode('0123456789')];

export const isPin = ({ kind }: Device): boolean => kind === 'pin';

export const isAccepted = (output: Uint8Array): boolean => output[0] === 1;

export const describeAccepted = (pin: string): string => `The PIN is confirmed: the device accepted ${pin}.`;

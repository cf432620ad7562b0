// A one-time program's secret is its sender's input, which comes out whole or not at all.
import type { Cryptosystem } from '../../core/cryptosystem.ts';
import { markFound } from '../../techniques/marks.ts';

export const cryptosystem: Cryptosystem = { mark: (value, { key }) => markFound(value, key) };

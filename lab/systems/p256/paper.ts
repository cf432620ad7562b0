// The figures of the paper on combined protections, which covers both P-256 and X25519.
import type { Paper } from '../../evaluation/costs/paper.ts';
import { x25519Chart, x25519Cycles, x25519Operations } from '../x25519/tables.ts';
import { p256Chart, p256Cycles, p256Operations } from './tables/p256.ts';
import { randomisations } from './tables/randomisations.ts';
import { sizes } from './tables/sizes.ts';

export const paper: Paper = {
  name: 'ecc-protections',
  title: 'Combined ECC protections',
  source:
    'Audrey Lucas and Arnaud Tisserand, “Microcontroller Implementation of Simultaneous Protections Against Observation and Perturbation Attacks for ECC”, SECRYPT 2018',
  firstLesson: 6,
  exhibits: [
    x25519Cycles,
    x25519Chart,
    x25519Operations,
    p256Cycles,
    p256Chart,
    p256Operations,
    sizes,
    randomisations,
  ],
};

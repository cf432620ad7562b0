// The judge as its tests call it, and a PIN check to put before it.
import { readFileSync } from 'node:fs';
import { afterAll } from 'vitest';
import { lastOf } from '../../../core/pace.ts';
import { DEFAULT_SETUP } from '../../../core/setup.ts';
import { Pool } from '../../../workers/pool.ts';
import { judgeDefence } from '../judge.ts';

export const pool = new Pool(1);
afterAll(() => pool.close());

export const read = (path) => readFileSync(path, 'utf8');
export const judge = (devices, settings, rules) =>
  lastOf(judgeDefence(pool.startJob(), { ...DEFAULT_SETUP, devices, ...settings }, { seed: 7, ...rules }));

/** The text of the line that the first finding is on. */
export function lineOf({ findings: [{ file, line }], experiment }) {
  return (experiment.device.code.files[file] ?? read(file)).split('\n')[line - 1].trim();
}

export const PIN = 'wasm/crypto/pin/early-exit.c';
export const lock = (body, entry = '*accepted = compare_early_exit(pin, typed);') => `#include "firmware.h"
#include "leaklab.h"
#include "pin.h"
STAGE uint8_t compare_early_exit(const uint8_t *pin, const uint8_t *typed) {
${body}
}
ENTRY void pin_check_early_exit(const uint8_t pin[8], const uint8_t typed[8], uint8_t *accepted) {
${entry}
}`;
export const judgeLock = (text, settings = {}, rules = {}) =>
  judge(
    [{ name: 'pin/early-exit', switches: {}, code: { files: { [PIN]: text }, level: '2' } }],
    { analysis: 'timing', ...settings },
    { mostCycles: 400, ...rules },
  );

export const gather = (operator) =>
  `uint8_t d = 0;\nfor (int i = 0; i < 8; i++) d ${operator} pin[i] ^ typed[i];`;
export const CONSTANT = `${gather('|=')}\nreturn d == 0;`;

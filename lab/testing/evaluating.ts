// Builds C, and puts it through the evaluator's checks.
import { readFileSync } from 'node:fs';
import { afterAll } from 'vitest';
import { build } from '../../emulator/firmware/testing/build.ts';
import { lastOf } from '../core/pace.ts';
import { checkConstancy } from '../evaluation/constant-time/check.ts';
import { makeReport } from '../evaluation/report/report.ts';
import { Pool } from '../workers/pool.ts';
import { onFirmware } from './firmware.ts';

/** The number of the first line that holds this text. */
export const lineOf = (source, text) => 1 + source.split('\n').findIndex((line) => line.includes(text));

export function buildWithMarks(source, flags = '', options = {}) {
  const header = readFileSync('wasm/firmware/leaklab.h', 'utf8');
  return build(`${header.replace('#pragma once', '')}#line 1 "main.c"\n${source}`, `-g ${flags}`, options);
}

export function evaluator() {
  const pool = new Pool(1);
  afterAll(() => pool.close());
  async function inJob(work) {
    const job = pool.startJob();
    try {
      return await work(job);
    } finally {
      job.end();
    }
  }
  return {
    inJob,
    check: (file, calls, { allow, only, ...settings } = {}) =>
      inJob((job) => lastOf(checkConstancy(job, onFirmware(file, calls, settings), { allow, only }))),
    report: (file, calls, plan = {}, settings = {}) => {
      const experiment = onFirmware(file, calls, { traces: 2000, ...settings });
      return inJob((job) => makeReport(job, { name: 'test', experiment, sources: new Map(), ...plan }));
    },
  };
}

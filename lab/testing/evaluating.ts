// Builds C, and puts it through the evaluator's checks.
import { readFileSync } from 'node:fs';
import { afterAll } from 'vitest';
import { build } from '../../emulator/firmware/testing/build.ts';
import { lastOf } from '../core/pace.ts';
import { checkConstancy } from '../evaluation/constant-time/check.ts';
import { defineExperiment, firmwareHash } from '../core/experiment.ts';
import { makeReport } from '../evaluation/report/report.ts';
import { Pool } from '../workers/pool.ts';

/** The number of the first line that holds this text. */
export const lineOf = (source, text) => 1 + source.split('\n').findIndex((line) => line.includes(text));

export function buildWithMarks(source, flags = '', options = {}) {
  const header = readFileSync('wasm/firmware/leaklab.h', 'utf8');
  return build(`${header.replace('#pragma once', '')}#line 1 "main.c"\n${source}`, `-g ${flags}`, options);
}

export function experimentOn(file, calls, { stubs, ...settings } = {}) {
  const device = { firmware: firmwareHash(file), calls: [calls].flat(), stubs };
  return defineExperiment({ device, ...settings });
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
      inJob((job) => lastOf(checkConstancy(job, experimentOn(file, calls, settings), { file, allow, only }))),
    report: (file, calls, plan = {}, settings = {}) => {
      const experiment = experimentOn(file, calls, { traces: 2000, ...settings });
      return inJob((job) => makeReport(job, { name: 'test', experiment, file, sources: new Map(), ...plan }));
    },
  };
}

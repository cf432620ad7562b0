export { transformBatch } from './transform.ts';

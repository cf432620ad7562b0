// The parts that every picture is drawn from. docs/internals/pictures.md says how to use them.
export * from './controls.tsx';
export * from './Figure.tsx';
export * from './geometry.ts';
export * from './plots.tsx';
export * from './rows.tsx';
export * from './run.ts';
export * from './shapes.tsx';
export * from './symbols.tsx';
export * from './text.tsx';

// While a lecturer presents, type is large and lines are thick. CSS sees that on the root, and canvases ask here.
import { useLayoutEffect } from 'react';

const { dataset } = document.documentElement;

export function usePresenting(): void {
  useLayoutEffect(() => {
    dataset.presenting = '';
    return () => {
      delete dataset.presenting;
    };
  }, []);
}

/** What to multiply a line's width by. */
export const lineScale = (): number => ('presenting' in dataset ? 2.25 : 1);

/** Of a chart's labels, in pixels. */
export const labelSize = (): number => ('presenting' in dataset ? 15 : 11);

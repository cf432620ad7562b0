import { type ReactNode, useCallback } from 'react';
import { findNamed } from '../../common/named.ts';
import { Problem } from '../ui/fields.tsx';
import { useLoaded } from '../ui/useLoaded.ts';
import { PICTURES } from './catalogue.ts';
import './kit/figure.css';

/** How a text shows a picture. Its code is loaded only now. */
export function Picture({ name }: { name: string }): ReactNode {
  const { value: Drawn, error } = useLoaded(
    useCallback(async () => findNamed(PICTURES, name, 'picture').load(), [name]),
  );
  if (Drawn) return <Drawn />;
  return error ? <Problem error={error} /> : <div className="picture-awaited" aria-busy />;
}

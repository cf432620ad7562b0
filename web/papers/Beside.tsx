import { type ReactNode, useCallback } from 'react';
import { functionIn } from '../../lessons/papers/listings.ts';
import { EditLink } from '../scope/EditLink.tsx';
import { sourceReader } from '../scope/firmware.ts';
import { Problem } from '../ui/fields.tsx';
import { useLoaded } from '../ui/useLoaded.ts';

interface Props {
  file: string;
  /** One that runs these functions. */
  device: string;
  /** The functions to show. */
  names: string[];
  children: ReactNode;
}

/** An algorithm in words, beside the firmware's own source. */
export function Beside({ file, device, names, children }: Props): ReactNode {
  const load = useCallback(async () => {
    const [source = '', { highlight }] = await Promise.all([
      sourceReader({}, file)?.(),
      import('../scope/highlight.ts'),
    ]);
    return { source, highlight };
  }, [file]);
  const { value, error } = useLoaded(load);
  const lines = value?.highlight(names.map((name) => functionIn(value.source, name)).join('\n\n'));
  return (
    <div className="beside">
      <div className="prose">{children}</div>
      <figure>
        <pre tabIndex={0}>
          {lines?.map((pieces, line) => (
            <span key={line}>
              {pieces.map(({ text, kind }, place) => (
                <span key={place} data-kind={kind || undefined}>
                  {text}
                </span>
              ))}
              {'\n'}
            </span>
          ))}
        </pre>
        <figcaption className="row label">
          {file}
          <EditLink entry={{ name: device, switches: {} }} path={file} />
        </figcaption>
        <Problem error={error} />
      </figure>
    </div>
  );
}

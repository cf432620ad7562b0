import type { ReactNode } from 'react';
import { encode } from 'uqr';

/** What the largest QR code holds. */
const MOST_QR_BYTES = 2953;

/** Black on white in either theme, since some cameras read nothing else. */
export function QrCode({ link }: { link: string }): ReactNode {
  if (link.length > MOST_QR_BYTES)
    return (
      <p className="notice warn">
        This link is over the 3 KB that a QR code holds. Shorten its typed prediction, or send the link
        itself.
      </p>
    );
  const { size, data } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  return (
    <>
      <svg
        className="qr"
        viewBox={`0 0 ${size} ${size}`}
        role="img"
        aria-label="A QR code of the link"
        shapeRendering="crispEdges"
      >
        <rect width={size} height={size} fill="#fff" />
        <path d={squares.join('')} fill="#000" />
      </svg>
      {isLocal && (
        <p className="notice warn">
          This address works only on this machine. For a class, start LeakLab with <code>--host 0.0.0.0</code>
          , and open it by this machine’s address on the network.
        </p>
      )}
    </>
  );
}

// Shows one picture at a time, in a column of a given width.
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import '../../styles/index.ts';
import { Picture } from '../Picture.tsx';
import { flawsOf } from './flaws.ts';

const root = createRoot(document.querySelector('main'));

window.flawsOf = flawsOf;
window.show = (name, width) =>
  flushSync(() =>
    root.render(
      <div key={`${name} ${width}`} className="card" style={{ boxSizing: 'content-box', width }}>
        <Picture name={name} />
      </div>,
    ),
  );

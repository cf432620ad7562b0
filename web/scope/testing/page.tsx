import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { experimentOn } from '../../../lab/catalogue.ts';
import Scope from '../Scope.tsx';
import '../../styles/index.ts';

function Card({ settings, selectable, aim, ...props }) {
  const [selection, setSelection] = useState(null);
  const [faults, setFaults] = useState([]);
  return (
    <div className="card" data-selection={JSON.stringify(selection)}>
      <Scope
        experiment={experimentOn(settings)}
        label={settings.device}
        selection={selection}
        onSelect={selectable ? setSelection : undefined}
        aiming={aim && { faults, onChange: setFaults, ...aim }}
        {...props}
      />
    </div>
  );
}

const root = createRoot(document.getElementById('scopes'));
let mountCount = 0;

/** Puts up a new scope for each set of props, side by side. */
window.mount = (...scopes) =>
  root.render(
    <StrictMode key={mountCount++}>
      {scopes.map((props, index) => (
        <Card key={index} {...props} />
      ))}
    </StrictMode>,
  );

import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { runInFrame } from '../frame.ts';
import PredictionEditor from '../PredictionEditor.tsx';
import { tabulate } from '../sandbox.ts';
import '../../styles/index.ts';

function Form() {
  const [value, setValue] = useState('weight(sbox(input ^ guess))');
  const [submitted, setSubmitted] = useState('');
  return (
    <div className="card stack">
      <PredictionEditor
        label="Your prediction"
        value={value}
        onChange={setValue}
        onSubmit={() => setSubmitted(value)}
      />
      <button
        onClick={() => setValue('// One bit\nconst value = sbox(input ^ guess);\nreturn bit(value, 0);')}
      >
        Example
      </button>
      <output>{submitted}</output>
    </div>
  );
}

Object.assign(window, { runInFrame, tabulate });
createRoot(document.getElementById('root')).render(
  <StrictMode>
    <Form />
  </StrictMode>,
);

import { type ReactNode, useEffect, useRef } from 'react';
import { encodeSetup } from '../../../lab/core/link.ts';
import type { Setup } from '../../../lab/core/setup.ts';
import type { Comparison } from '../../../lab/running/playback/comparison.ts';
import { DWELL_MS } from '../../bench/useComparison.ts';
import { useChosen, useIsDue } from './choice.ts';
import { EXPERIMENTS } from './experiments.ts';
import './gallery.css';

/** Starts the experiment that was chosen in the gallery, and guides it while the attack and the devices are its own. */
export function Brief({ setup, comparison }: { setup: Setup; comparison?: Comparison }): ReactNode {
  const [chosen] = useChosen();
  const [isDue, setDue] = useIsDue();
  const experiment = EXPERIMENTS.find(({ name }) => name === chosen);
  const card = useRef<HTMLElement>(null);

  useEffect(() => {
    if (!isDue) return;
    setDue(false);
    if (!experiment || !comparison || encodeSetup(comparison.setup) !== encodeSetup(experiment.setup)) return;
    // In one column, the settings stand above the result.
    if (card.current && card.current.offsetTop > innerHeight / 2) card.current.scrollIntoView();
    if (!comparison.state.finished) void comparison.run(DWELL_MS);
  }, [isDue, setDue, experiment, comparison]);

  if (experiment?.setup.analysis !== setup.analysis) return null;
  if (experiment.setup.devices.some(({ name }, index) => setup.devices[index]?.name !== name)) return null;
  const { question, watch, next, lesson } = experiment;
  return (
    <section ref={card} className="card experiment-brief" aria-labelledby="experiment">
      <h3 id="experiment">{question}</h3>
      <p>
        {watch} <a href={`#/lesson/${lesson}`}>Take the lesson</a>
      </p>
      <p>
        <strong>Then try this.</strong> {next}
      </p>
    </section>
  );
}

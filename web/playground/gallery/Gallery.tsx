import type { ReactNode } from 'react';
import { DEFAULT_SETUP, type Setup } from '../../../lab/core/setup.ts';
import { findAnalysis } from '../../../lab/running/analyses.ts';
import { deviceOf } from '../../../lab/running/setups.ts';
import { playgroundAddress } from '../../ui/address.ts';
import { useChosen, useIsDue } from './choice.ts';
import { type GalleryExperiment, SHELVES } from './experiments.ts';
import { Glyph } from './Glyph.tsx';
import './gallery.css';

interface Props {
  last: { link: string; setup?: Setup };
  children: ReactNode;
}

function ExperimentCard({ name, question, promise, seconds, setup }: GalleryExperiment): ReactNode {
  const [, setChosen] = useChosen();
  const [, setDue] = useIsDue();
  function start(): void {
    setChosen(name);
    setDue(true);
    scrollTo(0, 0);
  }
  return (
    <li className="card experiment">
      <Glyph name={name} />
      <h3>
        <a href={playgroundAddress(setup)} onClick={start}>
          {question}
        </a>
      </h3>
      <p className="muted">{promise}</p>
      <p className="label">About {seconds} s</p>
    </li>
  );
}

/** The way back to the set-up that this tab had last; or, before there is one, to the form. */
function OwnSetup({ link, setup }: Props['last']): ReactNode {
  if (!setup)
    return (
      <a className="button" href={playgroundAddress(DEFAULT_SETUP)}>
        Set up your own
      </a>
    );
  return (
    <p className="gallery-resume">
      <a className="button primary" href={`#/playground/${link}`}>
        Back to your set-up
      </a>
      <span className="label">
        {findAnalysis(setup.analysis).title}:{' '}
        {setup.devices.map((entry) => deviceOf(entry).title).join(' and ')}
      </span>
    </p>
  );
}

export function Gallery({ last, children }: Props): ReactNode {
  return (
    <div className="stack gallery">
      <header>
        <div>
          <h1>Playground</h1>
          <p>Pick a question. It runs at once on an emulated chip, and then you can change anything.</p>
        </div>
        <OwnSetup {...last} />
      </header>
      {SHELVES.map(({ title, experiments }) => (
        <section key={title} aria-label={title}>
          <h2 className="shelf">{title}</h2>
          <ul className="experiments">
            {experiments.map((experiment) => (
              <ExperimentCard key={experiment.name} {...experiment} />
            ))}
          </ul>
        </section>
      ))}
      {children}
    </div>
  );
}

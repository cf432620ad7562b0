import type { ReactNode } from 'react';
import { useTitle } from '../ui/route.ts';
import Game from './Game.tsx';

export default function GamePage(): ReactNode {
  useTitle('The leakage game');
  return (
    <div className="stack game-page">
      <h1>The leakage game</h1>
      <p>
        The proofs of <a href="#/papers/mac">the MAC</a> and <a href="#/papers/kem">the KEM</a> are about this
        game.
      </p>
      <Game />
    </div>
  );
}

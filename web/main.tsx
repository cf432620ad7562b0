import './styles/index.ts';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { DeviceBar } from './device/DeviceBar.tsx';
import { keepOfflineLater } from './offline/offline.ts';

createRoot(document.getElementById('app') as HTMLElement).render(
  <>
    <App />
    <DeviceBar />
  </>,
);
keepOfflineLater();

import { serve } from '../../workers/body.ts';

serve({
  post: (message, transfer) => {
    self.postMessage(message, { transfer });
  },
  listen: (receive) => {
    self.addEventListener('message', ({ data }) => {
      receive(data);
    });
  },
});

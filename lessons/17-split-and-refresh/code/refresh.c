/* A share is a point, of type `g1`. These are given:
 *
 *   add_to_share(share, &step)      share = share + step
 *   take_from_share(share, &step)   share = share - step */
#include "keys.h"

/* Given. Each call draws a fresh random point. */
void draw_step(g1_jacobian *step);

/* The key is first + second. The device runs this at the start of
 * each call, and only then pairs the two shares. */
void refresh(g1 *first, g1 *second) {
}

/* An `element` is a number modulo the curve's prime. This is given:
 *
 *   field.multiply(r, a, b)   r = a * b
 *
 * The result r may be the same variable as a or b. */
#include "field.h"

/* The input is the fraction x / z, and z is 1 so far. The number
 * `lambda` is random, new in each call, and never 0. */
void randomise(element x, element z, const element lambda) {
    field.multiply(x, x, lambda);
    field.multiply(z, z, lambda);
}

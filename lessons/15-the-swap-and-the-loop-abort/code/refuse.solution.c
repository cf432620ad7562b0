#include <stdbool.h>

/* An `element` is a number modulo the curve's prime. These are given:
 *
 *   field_set(r, n)           r = n, for a small n
 *   field.subtract(r, a, b)   r = a - b
 *   field.multiply(r, a, b)   r = a * b
 *   field_is_zero(a)          1 if a is 0, and 0 if not
 *
 * The result r may be the same variable as a or b. */
#include "field.h"

/* If this is true, the device stops before it reads its key. */
bool must_refuse(const element x) {
    element cubic;
    field.multiply(cubic, x, x);
    field.multiply(cubic, cubic, x);
    field.subtract(cubic, cubic, x);
    return field_is_zero(cubic);
}

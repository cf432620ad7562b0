#include <stdbool.h>

/* A `field` is a number modulo P-256's prime. These are given:
 *
 *   field_add(r, a, b)        r = a + b
 *   field_subtract(r, a, b)   r = a - b
 *   field_multiply(r, a, b)   r = a * b
 *   field_differs(a, b)       0 only if a and b are equal
 *
 * The result r may be the same variable as a or b. */
#include "field.h"

extern field curve_b;

/* The device multiplies (x, y) by its key only if this is true. */
bool is_on_curve(const field x, const field y) {
    field left, right;
    field_multiply(left, y, y);
    field_multiply(right, x, x);
    field_multiply(right, right, x);
    for (int i = 0; i < 3; i++) {
        field_subtract(right, right, x);
    }
    field_add(right, right, curve_b);
    return !field_differs(left, right);
}

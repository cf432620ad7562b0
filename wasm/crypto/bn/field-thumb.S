/* fp_add, fp_subtract and fp_multiply for BN254 on the Cortex-M3 and M4. None has a branch. The
 * result stays in eight registers, and the limbs of p are built into the instructions.
 *
 * Cycles are modelled, from a routine's first instruction through its return. */
#include "level.h"
#ifdef FIELD_IS_ASSEMBLY

    .syntax unified
    .thumb
    .text

#define SUM r4, r5, r6, r7, r8, r9, r10, r11

out     .req r0
left    .req r1
right   .req r2
carry   .req r3
word    .req r12
high    .req lr

.macro routine name
    .global \name
    .type \name, %function
    .thumb_func
\name:
.endm

.macro constant value
    movw    word, #(\value) & 0xffff
    .if (\value) >> 16
        movt    word, #(\value) >> 16
    .endif
.endm

/* Sets `word` to limb number .Lat of p. */
.macro limb_of_p
    .set .Lseen, 0
    .irp value, P_LIMBS
        .if .Lseen == .Lat
            constant \value
        .endif
        .set .Lseen, .Lseen + 1
    .endr
.endm

.macro limb_of_left
    ldr     word, [left, #4 * .Lat]
.endm

.macro limb_of_right
    ldr     word, [right, #4 * .Lat]
.endm

.macro masked_limb_of_p
    limb_of_p
    and     word, carry
.endm

/* With a high register, clang 14 takes these two in the three-operand form alone. */
.macro add_on sum, limb
    adcs    \sum, \sum, \limb
.endm

.macro subtract_on difference, limb
    sbcs    \difference, \difference, \limb
.endm

/* For each register: fetches the matching limb, and applies `first`, or after that `rest`. */
.macro across fetch, first, rest, registers:vararg
    .set .Lat, 0
    .irp register, \registers
        \fetch
        .if .Lat == 0
            \first \register, word
        .else
            \rest \register, word
        .endif
        .set .Lat, .Lat + 1
    .endr
.endm

/* After a subtraction: adds p if that borrowed, stores the result, and returns. */
.macro finish name
    sbc     carry, carry, carry
    across  masked_limb_of_p, adds, add_on, SUM
    stm     out, {SUM}
    pop     {r4-r11, pc}
    .size \name, . - \name
.endm

/* In:       r0 = out, r1 = a, r2 = b
 * Out:      out = a + b
 * Clobbers: r3, r12, flags
 * Cycles:   116 */
routine fp_add
    push    {r4-r11, lr}
    ldm     left, {SUM}
    across  limb_of_right, adds, add_on, SUM
    across  limb_of_p, subs, subtract_on, SUM
    finish  fp_add

/* In:       r0 = out, r1 = a, r2 = b
 * Out:      out = a - b
 * Clobbers: r3, r12, flags
 * Cycles:   95 */
routine fp_subtract
    push    {r4-r11, lr}
    ldm     left, {SUM}
    across  limb_of_right, subs, subtract_on, SUM
    finish  fp_subtract

/* The pointers to out and b wait on the stack, which frees their registers. */
factor  .req r0
top     .req r2

/* The first row has nothing to add to: carry, sum = limb * factor + carry. */
.macro start_first sum, limb
    movs    carry, #0
    start_next \sum, \limb
.endm

.macro start_next sum, limb
    umull   \sum, high, \limb, factor
    adds    \sum, carry
    adc     carry, high, #0
.endm

/* The others do: carry, sum = limb * factor + sum + carry. `close` leaves the last carry. */
#ifdef __ARM_FEATURE_DSP

.macro add_first sum, limb
    movs    carry, #0
    add_next \sum, \limb
.endm

.macro add_next sum, limb
    umaal   \sum, carry, \limb, factor
.endm

.macro close target, addend
    add     \target, carry, \addend
.endm

#else

/* The M3 has no UMAAL, and its UMLAL is slow. Here part of the carry waits in the flag. Its UMULL
 * ends a cycle sooner for each operand below 2^16, so on that core the time depends on the data. */
.macro add_first sum, limb
    umull   \limb, carry, \limb, factor
    adds    \sum, \limb
.endm

.macro add_next sum, limb
    umull   \limb, high, \limb, factor
    adcs    \limb, \limb, carry
    adc     carry, high, #0
    adds    \sum, \limb
.endm

.macro close target, addend
    adc     \target, carry, \addend
.endm

#endif

/* Adds a times limb `row` of b, and then the multiple of p that clears the lowest register. That
 * register becomes the highest of the next row, so nothing is moved. */
.macro rows row, lowest, others:vararg
    ldr     factor, [sp, #4]
    ldr     factor, [factor, #4 * \row]
    .if \row == 0
        across  limb_of_left, start_first, start_next, \lowest, \others
        mov     top, carry
    .else
        across  limb_of_left, add_first, add_next, \lowest, \others
        close   top, #0
    .endif
    constant MINUS_INVERSE_OF_P
    mul     factor, \lowest, word
    across  limb_of_p, add_first, add_next, \lowest, \others
    close   \lowest, top
    .if \row < LIMBS - 1
        rows    (\row + 1), \others, \lowest
    .endif
.endm

/* In:       r0 = out, r1 = a, r2 = b
 * Out:      out = a * b / R
 * Clobbers: r2, r3, r12, flags
 * Cycles:   544 on the M4, and at most 1,347 on the M3 */
routine fp_multiply
    push    {r0, r2, r4-r11, lr}
    rows    0, SUM
    pop     {r0, r2}
    across  limb_of_p, subs, subtract_on, SUM
    finish  fp_multiply

#endif

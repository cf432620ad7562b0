/* The operations of field.h for the Cortex-M4. None has a branch, so each takes one time.
 *
 * Write w = 2^224. Then p = w^2 - w - 1, and so w^2 = w + 1: what overflows the high half of an
 * element is added back to both halves. Every routine sums its high half first, so that the
 * overflow enters the low half as a carry. It then ends in `fold`.
 *
 * UMAAL lo, hi, x, y sets hi:lo = x * y + lo + hi in one cycle, and leaves the flags alone. With
 * y = 1 it is an addition whose carry is caught in `hi`, so several sums can run side by side.
 *
 * Cycles are modelled, from a routine's first instruction through its return. */
#if defined(__ARM_FEATURE_DSP)

    .syntax unified
    .thumb
    .text

/* A half of an element, in r7 to r12 and lr. */
half0   .req r7
half1   .req r8
half2   .req r9
half3   .req r10
half4   .req r11
half5   .req r12
half6   .req lr
#define HALF half0, half1, half2, half3, half4, half5, half6

out     .req r0
left    .req r1
right   .req r2
factor  .req r3
word0   .req r4
word1   .req r5
carry   .req r6

.macro routine name
    .global \name
    .type \name, %function
    .thumb_func
\name:
.endm

.macro return name
    pop     {r4-r11, pc}
    .size \name, . - \name
.endm

/* Loads or stores registers at successive limbs. Loads in a row overlap, as LDM's do. */
.macro each access, base, limb, registers:vararg
    .set .Lat, \limb
    .irp register, \registers
        \access \register, [\base, #4 * .Lat]
        .set .Lat, .Lat + 1
    .endr
.endm

/* Applies `operation` to each register of HALF and its limb in memory. */
.macro combine operation, base, limb
    combine_two \operation, \base, \limb, half0, half1
    combine_two \operation, \base, (\limb + 2), half2, half3
    combine_two \operation, \base, (\limb + 4), half4, half5
    each    ldr, \base, (\limb + 6), word0
    \operation half6, word0
.endm

.macro combine_two operation, base, limb, first, second
    each    ldr, \base, \limb, word0, word1
    \operation \first, word0
    \operation \second, word1
.endm

.macro accumulate sum, word
    umaal   \sum, carry, \word, factor
.endm

/* With a high register, clang 14 takes sbcs in the three-operand form alone. */
.macro subtract_on difference, word
    sbcs    \difference, \difference, \word
.endm

/* Finishes a result whose low half is in HALF, and whose high half, at `high`, still lacks the small
 * number `pending`. If that overflows, the high half is left so small that its first limb can take
 * the last carries. `start` and `chain` are add and adc; or sub and sbc, to fold borrows. */
.macro fold start, chain, target, high, pending
middle  .req r3
    each    ldr, \high, 7, middle
    .irp limb, 8, 10, 12
        each    ldr, \high, \limb, word0, word1
        .if \limb == 8
            \start\()s middle, middle, \pending
        .endif
        \chain\()s word0, word0, #0
        \chain\()s word1, word1, #0
        each    str, \target, \limb, word0, word1
    .endr
    \chain  middle, middle, #0
    .irp register, HALF
        \chain\()s \register, \register, #0
    .endr
    \chain  middle, middle, #0
    each    str, \target, 0, HALF, middle
    .unreq middle
.endm

/* ---- Sums and differences ---- */

/* In:       r0 = out, r1 = a, r2 = b, r3 = factor
 * Out:      out = a + factor * b
 * Clobbers: r0 to r3, r12, flags
 * Cycles:   124 */
routine m4_add_multiple
    push    {r4-r11, lr}
    movs    carry, #0
    each    ldr, left, 7, HALF
    combine accumulate, right, 7
    each    str, out, 7, HALF
    each    ldr, left, 0, HALF
overflow .req r1
    mov     overflow, carry
    combine accumulate, right, 0
    add     overflow, carry
    fold    add, adc, out, out, overflow
return m4_add_multiple

/* In:       r0 = out, r1 = a, r2 = b
 * Out:      out = a - b
 * Clobbers: r0 to r3, r12, flags
 * Cycles:   124 */
routine m4_subtract
    push    {r4-r11, lr}
    subs    carry, out, out                 @ no borrow yet
    each    ldr, left, 7, HALF
    combine subtract_on, right, 7
    each    str, out, 7, HALF
    sbc     carry, carry, #0                @ catches the borrow, as 0 or -1
    each    ldr, left, 0, HALF
    combine subtract_on, right, 0
    sbc     carry, carry, #0
    negs    carry, carry
    fold    sub, sbc, out, out, carry
return m4_subtract

sum             .req r0
difference      .req r1
first_term      .req r2
second_term     .req r3
one             .req r4
carry_catcher   .req r5
borrow_catcher  .req r12

/* The borrow stays in the flags and the carry in its catcher, so the two chains can alternate. */
.macro add_and_subtract_limb limb, x, y
    sbcs    lr, \x, \y
    umaal   \x, carry_catcher, \y, one
    each    str, difference, \limb, lr
    each    str, sum, \limb, \x
.endm

.macro add_and_subtract_half limb
    .irp offset, 0, 2, 4
        each    ldr, first_term, (\limb + \offset), r7, r8
        each    ldr, second_term, (\limb + \offset), r9, r10
        add_and_subtract_limb (\limb + \offset), r7, r9
        add_and_subtract_limb (\limb + \offset + 1), r8, r10
    .endr
    each    ldr, first_term, (\limb + 6), r7
    each    ldr, second_term, (\limb + 6), r9
    add_and_subtract_limb (\limb + 6), r7, r9
    sbc     borrow_catcher, borrow_catcher, #0
.endm

/* In:       r0 = sum, r1 = difference, r2 = a, r3 = b
 * Out:      sum = a + b, difference = a - b, with each limb of a and b loaded once
 * Clobbers: r0 to r3, r12, flags
 * Cycles:   217 */
routine m4_add_subtract
    push    {r4-r11, lr}
    movs    one, #1
    movs    carry_catcher, #0
    subs    borrow_catcher, one, one        @ no borrow yet
    add_and_subtract_half 7
    mov     carry, carry_catcher
    add_and_subtract_half 0
borrow  .req r2
    add     carry, carry_catcher
    negs    borrow, borrow_catcher
    each    ldr, sum, 0, HALF
    fold    add, adc, sum, sum, carry
    each    ldr, difference, 0, HALF
    fold    sub, sbc, difference, difference, borrow
return m4_add_subtract

/* ---- Products ----
 *
 * Four limbs of one operand are cached in registers, and the other's limbs stream past them. Each
 * streamed limb finishes one column of the product, which is kept on the stack. The four columns
 * above it wait in `ahead`. `.Lcolumn` counts columns while the macros expand. */
cache0  .req r3
cache1  .req r4
cache2  .req r5
cache3  .req r6
next0   .req r0
next1   .req r2
other   .req half0
column0 .req half1
column1 .req half2
ahead0  .req half3
ahead1  .req half4
ahead2  .req half5
ahead3  .req half6
#define CACHE cache0, cache1, cache2, cache3
#define AHEAD ahead0, ahead1, ahead2, ahead3

/* Columns 21 to 27 are never stored: the last row leaves them in HALF for the reduction. */
#define TOP_QUARTER 21
#define PRODUCT_BYTES (4 * 24)

.macro begin_row column, is_last
    .set .Lcolumn, \column
    .set .Lis_last, \is_last
    .irp register, AHEAD
        mov     \register, #0
    .endr
.endm

.macro end_row
    .if !.Lis_last
        each    str, sp, .Lcolumn, AHEAD
    .endif
.endm

.macro multiply_column column, limb, x0, x1, x2, x3
    umaal   \column, ahead0, \x0, \limb
    umaal   ahead0, ahead1, \x1, \limb
    umaal   ahead1, ahead2, \x2, \limb
    umaal   ahead2, ahead3, \x3, \limb
    .if !.Lis_last || .Lcolumn < TOP_QUARTER
        each    str, sp, .Lcolumn, \column
    .endif
    .set .Lcolumn, .Lcolumn + 1
.endm

/* Streams two limbs past the cache. `kind` is `fresh` for columns that no earlier row has reached,
 * and `doubled` to stream twice the operand. */
.macro stream_two kind, base, limb, even, odd, y0, y1, cached:vararg
    each    ldr, \base, \limb, \y0, \y1
    .ifc \kind, fresh
        mov     \even, #0
        mov     \odd, #0
    .else
        each    ldr, sp, .Lcolumn, \even, \odd
    .endif
    .ifc \kind, doubled
        adcs    \y0, \y0, \y0
        adcs    \y1, \y1, \y1
    .endif
    multiply_column \even, \y0, \cached
    multiply_column \odd, \y1, \cached
.endm

.macro stream kind, base, from, to, registers:vararg
    .set .Llimb, \from
    .rept (\to - \from) / 2
        .if .Lis_last && .Lcolumn + 1 == TOP_QUARTER
            stream_two \kind, \base, .Llimb, column0, half0, \registers
        .else
            stream_two \kind, \base, .Llimb, column0, column1, \registers
        .endif
        .set .Llimb, .Llimb + 2
    .endr
.endm

/* The product of two limbs by two, which rows of four leave over. */
.macro corner column, x0, x1, y0, y1
    umull   ahead0, ahead1, \x0, \y0
    mov     ahead2, #0
    mov     ahead3, #0
    umaal   ahead1, ahead2, \x1, \y0
    umaal   ahead1, ahead3, \x0, \y1
    umaal   ahead2, ahead3, \x1, \y1
    each    str, sp, \column, AHEAD
.endm

/* One row of operand caching: an L of the 14 by 14 products. It caches a[first..first + 3] and
 * streams b up to the turn. There it caches b's last four limbs, of which two are in registers
 * already, and streams the rest of a. */
.macro product_row first
    .set .Lturn, 14 - \first
    begin_row \first, (\first == 0)
    each    ldr, left, \first, CACHE
    stream  fresh, other, 0, 4, next0, next1, CACHE
    stream  plain, other, 4, .Lturn, next0, next1, CACHE
    each    ldr, other, (.Lturn - 4), cache0, cache1
    stream  plain, left, (\first + 4), 14, cache2, cache3, cache0, cache1, next0, next1
    end_row
.endm

/* With A = a[first..first + 3] and B the limbs below it, adds 2AB + A^2. The bit that doubling
 * shifts out of B stands for one more A, which fills the four fresh columns. */
.macro square_row first
    begin_row \first, (\first == 10)
    each    ldr, left, \first, CACHE
    cmn     ahead0, #0                      @ no carry yet
    stream  doubled, left, 0, \first, next0, next1, CACHE
shifted_out .req next0
    mov     shifted_out, #0
    adc     shifted_out, shifted_out, #0
    square_column column0, cache0
    square_column half0, cache1
    square_column column0, cache2
    square_column column1, cache3
    end_row
    .unreq shifted_out
.endm

.macro square_column column, limb
    mul     \column, \limb, shifted_out
    multiply_column \column, \limb, CACHE
.endm

/* With the product's quarters q0 to q3, and q3 in HALF:
 *     q0 + q1 w + q2 w^2 + q3 w^3 = (q0 + s) + (q1 + q3 + s) w,  where s = q2 + q3.
 * Three sums are interleaved, with their carries in the flags and in two catchers. */
second_carry .req r2

.macro reduce_limb limb, q1, q2, q3
    umaal   \q1, carry, \q3, factor
    adcs    \q3, \q3, \q2
    umaal   \q1, second_carry, \q3, factor
    each    str, sp, (7 + \limb), \q1
.endm

.macro reduce_two limb, first, second
    each    ldr, sp, (7 + \limb), r0, r1
    each    ldr, sp, (14 + \limb), word0, word1
    reduce_limb \limb, r0, word0, \first
    reduce_limb (\limb + 1), r1, word1, \second
.endm

.macro reduce
    movs    factor, #1
    movs    carry, #0
    adds    second_carry, carry, #0         @ no carry yet
    reduce_two 0, half0, half1
    reduce_two 2, half2, half3
    reduce_two 4, half4, half5
    each    ldr, sp, 13, r0
    each    ldr, sp, 20, word0
    reduce_limb 6, r0, word0, half6
    adc     carry, carry, second_carry      @ s's own carry counts in both halves
    adc     overflow, carry, #0
    combine accumulate, sp, 0
    add     overflow, carry
    ldr     out, [sp, #PRODUCT_BYTES]
    fold    add, adc, out, sp, overflow
    add     sp, #PRODUCT_BYTES + 4
.endm

/* In:       r0 = out, r1 = a, r2 = b
 * Out:      out = a * b
 * Clobbers: r0 to r3, r12, flags
 * Cycles:   549 */
routine m4_multiply
    push    {out, r4-r11, lr}
    sub     sp, #PRODUCT_BYTES
    mov     other, right
    each    ldr, left, 12, cache0, cache1
    each    ldr, other, 0, next0, next1
    corner  12, cache0, cache1, next0, next1
    product_row 8
    product_row 4
    product_row 0
    reduce
return m4_multiply

/* In:       r0 = out, r1 = a
 * Out:      out = a^2
 * Clobbers: r0 to r3, r12, flags
 * Cycles:   417 */
routine m4_square
    push    {out, r4-r11, lr}
    sub     sp, #PRODUCT_BYTES
    each    ldr, left, 0, cache0, cache1
    corner  0, cache0, cache1, cache0, cache1
    square_row 2
    square_row 6
    square_row 10
    reduce
return m4_square

#endif

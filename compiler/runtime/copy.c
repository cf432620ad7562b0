/* What the compiler calls to copy or clear an array or a structure. These do not go through
 * memcpy and memset, whose replacements the compiler might turn into calls of these. */
#include <stddef.h>

#include "runtime.h"

typedef uint32_t __attribute__((may_alias)) word;

void copy(uint8_t *to, const uint8_t *from, size_t size) ABI_NAME(memcpy);
void move(uint8_t *to, const uint8_t *from, size_t size) ABI_NAME(memmove);
void fill(uint8_t *to, size_t size, int byte) ABI_NAME(memset);

REPLACEABLE void copy(uint8_t *to, const uint8_t *from, size_t size) {
    size_t done = 0;
    if (((uintptr_t)to | (uintptr_t)from) % 4 == 0)
        for (; done + 4 <= size; done += 4) *(word *)(to + done) = *(const word *)(from + done);
    for (; done < size; done++) to[done] = from[done];
}

REPLACEABLE void move(uint8_t *to, const uint8_t *from, size_t size) {
    if ((uintptr_t)to < (uintptr_t)from) {
        for (size_t i = 0; i < size; i++) to[i] = from[i];
    } else {
        for (size_t i = size; i > 0; i--) to[i - 1] = from[i - 1];
    }
}

REPLACEABLE void fill(uint8_t *to, size_t size, int byte) {
    size_t done = 0;
    if ((uintptr_t)to % 4 == 0)
        for (; done + 4 <= size; done += 4) *(word *)(to + done) = (uint8_t)byte * 0x01010101u;
    for (; done < size; done++) to[done] = (uint8_t)byte;
}

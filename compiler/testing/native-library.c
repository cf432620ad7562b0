/* What the native Clang's code calls, beyond libgcc. */
#include <stddef.h>
#include <stdint.h>

#define ABI_NAME(name) __asm__("__aeabi_" #name)
#define SAME_AS(name) __attribute__((weak, alias("__aeabi_" #name)))

typedef void Move(volatile uint8_t *to, const uint8_t *from, size_t size);
typedef void Fill(volatile uint8_t *to, size_t size, int byte);
typedef void Clear(volatile uint8_t *to, size_t size);

Move move ABI_NAME(memmove);
Fill fill ABI_NAME(memset);
Clear clear ABI_NAME(memclr);

void move(volatile uint8_t *to, const uint8_t *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        size_t at = (uintptr_t)to < (uintptr_t)from ? i : size - 1 - i;
        to[at] = from[at];
    }
}

void fill(volatile uint8_t *to, size_t size, int byte) {
    while (size-- > 0) to[size] = (uint8_t)byte;
}

void clear(volatile uint8_t *to, size_t size) { fill(to, size, 0); }

Move move_4 ABI_NAME(memmove4) SAME_AS(memmove), move_8 ABI_NAME(memmove8) SAME_AS(memmove);
Move copy ABI_NAME(memcpy) SAME_AS(memmove), copy_4 ABI_NAME(memcpy4) SAME_AS(memmove),
    copy_8 ABI_NAME(memcpy8) SAME_AS(memmove);
Fill fill_4 ABI_NAME(memset4) SAME_AS(memset), fill_8 ABI_NAME(memset8) SAME_AS(memset);
Clear clear_4 ABI_NAME(memclr4) SAME_AS(memclr), clear_8 ABI_NAME(memclr8) SAME_AS(memclr);

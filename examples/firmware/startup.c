/* Start-up code as a vendor's template has it. LeakLab runs it only when asked to call it. */
#include <stdint.h>

extern uint32_t data_in_flash, data_start, data_end, bss_start, bss_end, stack_top;

int main(void);

void reset_handler(void) {
    const uint32_t *from = &data_in_flash;
    for (uint32_t *to = &data_start; to < &data_end;) *to++ = *from++;
    for (uint32_t *to = &bss_start; to < &bss_end;) *to++ = 0;
    main();
    for (;;) continue;
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void);
} vectors = {&stack_top, reset_handler};

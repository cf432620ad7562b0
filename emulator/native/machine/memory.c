#include "memory.h"

#include "cache.h"
#include "export.h"
#include "machine.h"
#include "probe/timing.h"
#include "registers.h"

uint32_t read_entries[GUEST_PAGES];
uint32_t write_entries[GUEST_PAGES];

typedef struct Page {
    uint32_t address;
    uint8_t *bytes;
    bool writable;
    uint8_t *original; /* a copy from before its first write */
    struct Page *next_touched;
    uint16_t code_start, code_end; /* the span that was translated, if code_end is not 0 */
    struct Page *next_with_code;
} Page;

static Page *pages[GUEST_PAGES];
static Page *first_touched, **last_touched = &first_touched;
static unsigned touched_count;
static Page *first_with_code;

static Page *page_at(uint32_t address) { return pages[address >> GUEST_PAGE_BITS]; }

static void update_entries(const Page *page) {
    uint32_t entry = (uint32_t)page->bytes - page->address - 1;
    bool direct = page->writable && page->original && !page->code_end;
    read_entries[page->address >> GUEST_PAGE_BITS] = entry;
    write_entries[page->address >> GUEST_PAGE_BITS] = direct ? entry : 0;
}

/* Maps whole pages of zeros, and returns them for the host to fill; or NULL if that fails. */
EXPORT uint8_t *memory_map_region(uint32_t address, uint32_t size, bool writable) {
    uint8_t *bytes = calloc(size, 1);
    Page *page = calloc(size / GUEST_PAGE, sizeof(Page));
    /* Unicorn reads the code that it translates through its own view of the same bytes. */
    if (!bytes || !page || uc_mem_map_ptr(machine.unicorn, address, size, UC_PROT_ALL, bytes)) {
        free(bytes);
        free(page);
        return NULL;
    }
    for (uint32_t offset = 0; offset < size; offset += GUEST_PAGE, page++) {
        *page = (Page){.address = address + offset, .bytes = bytes + offset, .writable = writable};
        pages[page->address >> GUEST_PAGE_BITS] = page;
        update_entries(page);
    }
    return bytes;
}

static void touch(Page *page) {
    page->original = g_memdup(page->bytes, GUEST_PAGE);
    *last_touched = page;
    last_touched = &page->next_touched;
    touched_count++;
    update_entries(page);
}

static void write_byte(uint32_t address, uint8_t value) {
    Page *page = page_at(address);
    unsigned offset = address % GUEST_PAGE;
    if (!page->original) touch(page);
    bool is_code = offset >= page->code_start && offset < page->code_end;
    if (is_code && page->bytes[offset] != value) cache_flush();
    page->bytes[offset] = value;
}

static uint8_t read_byte(uint32_t address) { return page_at(address)->bytes[address % GUEST_PAGE]; }

static bool is_mapped(uint32_t address, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        if (!page_at(address + i)) return false;
    }
    return true;
}

bool memory_write(uint32_t address, const uint8_t *bytes, uint32_t size) {
    if (!is_mapped(address, size)) return false;
    for (uint32_t i = 0; i < size; i++) write_byte(address + i, bytes[i]);
    return true;
}

EXPORT bool memory_read(uint32_t address, uint8_t *bytes, uint32_t size) {
    if (!is_mapped(address, size)) return false;
    for (uint32_t i = 0; i < size; i++) bytes[i] = read_byte(address + i);
    return true;
}

static Stop fault_of(uint32_t address, unsigned size, bool must_align, bool writing) {
    if (must_align && address % size) return STOP_UNALIGNED;
    if (!is_mapped(address, size)) return writing ? STOP_WRITE_UNMAPPED : STOP_READ_UNMAPPED;
    bool writable = memory_is_writable(address) && memory_is_writable(address + size - 1);
    return writing && !writable ? STOP_WRITE_PROTECTED : STOP_NONE;
}

static bool admit(uint32_t address, unsigned size, bool must_align, bool writing) {
    machine.exchange.fault = fault_of(address, size, must_align, writing);
    machine.exchange.fault_address = address;
    machine.exchange.delay += misalignment_cycles(address, size);
    return machine.exchange.fault == STOP_NONE;
}

uint32_t memory_load(uint32_t address, unsigned size, bool must_align) {
    if (register_is_stubbed(address)) return register_read(address, size);
    uint32_t value = 0;
    if (admit(address, size, must_align, false)) memory_read(address, (uint8_t *)&value, size);
    return value;
}

void memory_store(uint32_t address, unsigned size, bool must_align, uint32_t value) {
    if (register_is_stubbed(address)) return;
    if (admit(address, size, must_align, true)) memory_write(address, (uint8_t *)&value, size);
}

bool memory_fetch(uint32_t address, uint16_t *halfword) {
    /* The architecture never executes from its peripheral, device and system regions. */
    bool never = address >> 29 == 2 || address >= 0xa0000000;
    return !never && memory_read(address, (uint8_t *)halfword, 2);
}

bool memory_is_writable(uint32_t address) { return page_at(address) && page_at(address)->writable; }

void memory_exchange(uint32_t address, uint8_t *bytes, unsigned size) {
    for (unsigned i = 0; i < size; i++, address++) {
        uint8_t held = read_byte(address);
        page_at(address)->bytes[address % GUEST_PAGE] = bytes[i];
        bytes[i] = held;
    }
}

void memory_hold_code(uint32_t address, unsigned size) {
    for (uint32_t end = address + size; address != end; address += 2) {
        Page *page = page_at(address);
        unsigned offset = address % GUEST_PAGE;
        if (!page->code_end) {
            page->code_start = offset;
            page->next_with_code = first_with_code;
            first_with_code = page;
        }
        page->code_start = MIN(page->code_start, offset);
        page->code_end = MAX(page->code_end, offset + 2);
        update_entries(page);
    }
}

void memory_release_code(void) {
    for (; first_with_code; first_with_code = first_with_code->next_with_code) {
        first_with_code->code_start = first_with_code->code_end = 0;
        update_entries(first_with_code);
    }
}

unsigned memory_touched_pages(void) { return touched_count; }

void memory_save(uint8_t *saved) {
    for (Page *page = first_touched; page; page = page->next_touched, saved += GUEST_PAGE) {
        memcpy(saved, page->bytes, GUEST_PAGE);
    }
}

void memory_restore(const uint8_t *saved, unsigned count) {
    unsigned index = 0;
    for (Page *page = first_touched; page; page = page->next_touched, index++) {
        const uint8_t *wanted = index < count ? saved + index * GUEST_PAGE : page->original;
        unsigned start = page->code_start;
        if (memcmp(page->bytes + start, wanted + start, page->code_end - start) != 0) cache_flush();
        memcpy(page->bytes, wanted, GUEST_PAGE);
    }
}

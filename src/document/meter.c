#include "document/meter.h"

static void *allocate_within(void *user, void *block, size_t old_size, size_t new_size) {
    LoadMeter *meter = user;
    if (!new_size) {
        deem_free(&meter->source, block, old_size);
        meter->held -= old_size;
        return NULL;
    }
    if (is_interrupted(meter->interruption)) return NULL;
    size_t others = meter->held - old_size;
    if (others > meter->limit || new_size > meter->limit - others) {
        meter->is_spent = true;
        return NULL;
    }
    block = deem_reallocate(&meter->source, block, old_size, new_size);
    if (block) meter->held = others + new_size;
    return block;
}

Allocator deem_load_meter_allocator(LoadMeter *meter) {
    return (Allocator){allocate_within, meter};
}

void deem_load_meter_report(LoadMeter *meter, deem_diagnostics *diagnostics) {
    meter->limit = SIZE_MAX;
    Place place = meter->place.line ? meter->place : (Place){0, 1, 1, 0};
    Diagnostic *found = deem_report(diagnostics, RULE_LIMIT, place,
                                    "here the project passes the limit of 1,000 MiB of memory");
    deem_report_help(diagnostics, found,
                     "each definition and value takes memory, and an agent type does for every "
                     "option that it has: make one action over a table of many alike, or split "
                     "the project");
}

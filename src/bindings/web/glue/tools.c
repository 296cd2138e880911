#include "bindings/web/glue/tools.h"

#include "host/testing/test.h"
#include "lint/lint.h"

deem_status deem_web_lint(const deem_registry *registry, const deem_load_desc *desc,
                          deem_diagnostics **diagnostics) {
    Load load;
    deem_status status = deem_load_open(registry, desc, &load);
    if (status != DEEM_ERROR_MEMORY && deem_lint(&load)) status = DEEM_ERROR_MEMORY;
    *diagnostics = NULL;
    if (status != DEEM_ERROR_MEMORY) {
        *diagnostics = load.diagnostics;
        load.diagnostics = NULL;
    }
    deem_load_close(&load);
    return status;
}

static deem_web_remark remark_at(const Model *model, Place place, const char *text) {
    const char *file = place.file < model->files.count ? model->files.items[place.file] : "";
    return (deem_web_remark){text, file, place.line, place.column};
}

uint32_t deem_web_test_count(const deem_model *model) {
    return model->tests.count;
}

deem_status deem_web_get_test(const deem_model *model, uint32_t index, deem_web_remark *test) {
    if (index >= model->tests.count) return DEEM_ERROR_ARGUMENT;
    const Label *label = &model->tests.items[index].label;
    *test = remark_at(model, label->place, label->text);
    return DEEM_OK;
}

static NEVER_INLINE bool run_test(Arena *arena, Model *model, uint32_t index, Failures *failures) {
    if (ARENA_FAILED(*arena->escape)) return false;
    *failures = deem_test_run(arena, model, &model->tests.items[index]);
    return true;
}

deem_status deem_web_run_test(deem_model *model, uint32_t index, deem_web_remark_fn *tell,
                              void *user) {
    if (index >= model->tests.count) return DEEM_ERROR_ARGUMENT;
    jmp_buf escape;
    Arena arena = {model->arena.allocator, &escape};
    Failures failures = {0};
    bool had_memory = run_test(&arena, model, index, &failures);
    EACH (const Failure, failure, failures) {
        deem_web_remark remark = remark_at(model, failure->place, failure->message);
        tell(user, &remark);
    }
    deem_arena_free(&arena);
    return had_memory ? DEEM_OK : DEEM_ERROR_MEMORY;
}

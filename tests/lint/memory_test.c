/* A lint that comes to the limit on memory, or is interrupted. */
#include "lint/lint.h"
#include "support/ledger.h"
#include "support/test.h"

static const char project[] = "variables: {ammo: int, spare: int}\n"
                              "actions: {shoot: {requires: [ammo > 0], effects: [ammo -= 1]}}\n"
                              "agents: {guard: {actions: [shoot]}}\n";

static void open_project(Ledger *ledger, Load *load) {
    deem_source source = {"a.yaml", project, sizeof project - 1};
    deem_load_desc desc = {sizeof desc, .sources = &source, .source_count = 1};
    Allocator allocator = ledger_allocator(ledger);
    ASSERT_OK(deem_load_open_with(NULL, &desc, (LoadAids){.allocator = &allocator}, load));
}

TEST(a_lint_without_room_says_that_it_stopped) {
    Ledger ledger = {0};
    Load load;
    open_project(&ledger, &load);
    load.meter.limit = load.meter.held;
    ASSERT_OK(deem_lint(&load));
    ck_assert_uint_eq(load.diagnostics->findings.count, 1);
    const Diagnostic *finding = *load.diagnostics->findings.items;
    ck_assert_int_eq(finding->rule, RULE_ANALYSIS_LIMIT);
    ck_assert_ptr_nonnull(strstr(finding->message, "1,000 MiB"));
    deem_load_close(&load);
    ck_assert_uint_eq(ledger.bytes, 0);
}

static bool is_due_at_last(void *user) {
    uint32_t *left = user;
    return !*left || !--*left;
}

TEST(an_interrupted_lint_fails_and_leaves_nothing) {
    uint32_t turn = 1;
    for (deem_status status = DEEM_ERROR_MEMORY; status != DEEM_OK; turn++) {
        uint32_t left = turn;
        Ledger ledger = {0};
        Load load;
        open_project(&ledger, &load);
        load.meter.interruption = (Interruption){is_due_at_last, &left};
        status = deem_lint(&load);
        ck_assert_int_eq(status, left ? DEEM_OK : DEEM_ERROR_MEMORY);
        deem_load_close(&load);
        ck_assert_uint_eq(ledger.bytes, 0);
    }
    ck_assert_uint_gt(turn, 3);
}

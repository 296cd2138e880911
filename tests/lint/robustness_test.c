/* Linting survives a refusing allocator, and its work stays in proportion. */
#include <stdio.h>
#include <stdlib.h>

#include "lint/linting.h"
#include "support/ledger.h"
#include "support/shelf.h"

static const char *const others[] = {"tests/loader/everything.yaml", "tests/loader/errors.yaml",
                                     "tests/loader/society.yaml"};

static deem_status load_and_lint(const deem_registry *registry, const char *path) {
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, path};
    Load load;
    deem_status status = deem_load_open(registry, &desc, &load);
    if (status == DEEM_OK || status == DEEM_ERROR_DEFINITIONS) status = deem_lint(&load);
    deem_load_close(&load);
    return status;
}

TEST_LOOP(any_allocation_may_be_refused, shelf_count() + (int)COUNT_OF(others)) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", SOURCE_ROOT,
                   _i < shelf_count() ? shelf_path(_i) : others[_i - shelf_count()]);
    for (size_t refused = 1, has_refused = true; has_refused; refused++) {
        Ledger ledger = {0};
        deem_registry *registry;
        ASSERT_OK(deem_registry_create(
            &(deem_registry_desc){sizeof(deem_registry_desc), ledger_allocate, &ledger},
            &registry));
        ledger.refused_request = ledger.requests + refused;
        deem_status status = load_and_lint(registry, path);
        has_refused = ledger_has_refused(&ledger);
        ck_assert_int_eq(status, has_refused ? DEEM_ERROR_MEMORY : DEEM_OK);
        deem_registry_destroy(registry);
        ck_assert_uint_eq(ledger.bytes, 0);
    }
}

enum { ROOM = 4 << 20 };

static void assert_rules(Writer writer, const char *rules) {
    ck_assert_uint_lt(writer.length, ROOM);
    assert_linted("", (Linted){rules, writer.buffer});
    free(writer.buffer);
}

/* Each step is listed before the one that it needs, the worst order for going over the list. */
TEST(a_long_chain_is_followed_to_its_end) {
    enum { LINKS = 10000 };
    Writer writer = deem_writer(malloc(ROOM), ROOM);
    deem_write_format(&writer, "variables:\n  v%d: {type: bool, default: true}\n", LINKS);
    for (int i = 0; i < LINKS; i++) deem_write_format(&writer, "  v%d: bool\n", i);
    deem_write(&writer, "goals: {win: {conditions: v0}}\nactions:\n");
    for (int i = 0; i < LINKS; i++) {
        deem_write_format(&writer, "  a%d: {requires: v%d, effects: v%d = true}\n", i, i + 1, i);
    }
    deem_write(&writer, "agents:\n  ant:\n    goals: win\n    actions:\n");
    for (int i = 0; i < LINKS; i++) deem_write_format(&writer, "    - a%d\n", i);
    assert_rules(writer, "");
}

TEST(many_squads_and_helpers_are_matched_within_the_bound) {
    enum { TYPES = 1000 };
    Writer writer = deem_writer(malloc(ROOM), ROOM);
    deem_write(&writer, "actions:\n  dig: {on_request: true}\n  raid: {do: {roles: {lead: dig}}}\n"
                        "agents:\n");
    for (int i = 0; i < TYPES; i++) {
        deem_write_format(&writer, "  hand%d: {tags: crew%d, actions: dig}\n", i, i);
        deem_write_format(&writer, "  team%d: {members: crew%d, actions: raid}\n", i, i);
    }
    assert_rules(writer, "");
}

TEST(a_search_of_too_many_alternatives_gives_no_verdict) {
    Writer writer = deem_writer(malloc(ROOM), ROOM);
    deem_write(&writer, "methods: {f: {params: int, returns: bool}}\nlint: {rules: {unused: off}}\n"
                        "actions:\n  act:\n    requires:\n");
    for (int i = 1; i < 200; i++) deem_write_format(&writer, "    - f(%d) or f(-%d)\n", i, i);
    deem_write(&writer, "    - f(0) or f(999)\n    - not f(0) or f(999)\n    - f(0) or not f(999)\n"
                        "    - not f(0) or not f(999)\n");
    assert_rules(writer, "");
}

TEST(work_that_inheritance_multiplies_is_cut_with_a_note) {
    Writer writer = deem_writer(malloc(ROOM), ROOM);
    deem_write(&writer, "variables: {a: int}\nactions:\n  act:\n    priority: a\n    effects:\n");
    for (int i = 0; i < 100; i++) deem_write(&writer, "    - a += n\n");
    deem_write(&writer, "    params: {n: {values: [0");
    for (int i = 1; i < 2000; i++) deem_write_format(&writer, ", %d", i);
    deem_write(&writer, "]}}\nlint: {rules: {may-idle: off}}\nagents:\n  base: {actions: act}\n");
    for (int i = 0; i < 200; i++) deem_write_format(&writer, "  t%d: {extends: base}\n", i);
    assert_rules(writer, "analysis-limit");
}

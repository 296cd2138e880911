#include <stdlib.h>
#include <string.h>

#include "cli/shell.h"

#define DRONES "'" SOURCE_ROOT "/examples/entity_system/drones.yaml'"
#define ENTITY_SYSTEM "'" BUILD_ROOT "/examples/entity_system/entity-system' " DRONES

/* Reads the number before a word. */
static long figure(const char *line, const char *word) {
    return strtol(strstr(line, word) - 6, NULL, 10);
}

SHELL_TEST(the_drones_deliver_ore_and_lose_none) {
    const char *end = strstr(output_of(0, ENTITY_SYSTEM), " 60 s:");
    ck_assert_ptr_nonnull(end);
    long delivered = figure(end, "delivered");
    ck_assert_int_gt(delivered, 6000);
    ck_assert_int_eq(figure(end, "buried") + figure(end, "aboard") + delivered, 12000);
}

SHELL_TEST(the_number_of_workers_changes_nothing) {
    const char *alone = output_of(0, ENTITY_SYSTEM " 0");
    ASSERT_HAS(alone, "hash ");
    ck_assert_str_eq(output_of(0, ENTITY_SYSTEM " 5"), alone);
}

SHELL_TEST(the_drones_lint_clean) {
    output_of(0, "deem lint --strict " DRONES);
}

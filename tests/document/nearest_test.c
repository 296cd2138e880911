#include <string.h>

#include "document/nearest.h"
#include "support/test.h"

static const char *const names[] = {"health", "max_health", "ammo", "at", "line_of_sight", "größe"};

static const struct {
    const char *written, *meant;
} slips[] = {
    {"helth", "health"},
    {"haelth", "health"},
    {"MaxHealth", "max_health"},
    {"max_helth", "max_health"},
    {"amo", "ammo"},
    {"AT", "at"},
    {"line of site", "line_of_sight"},
    {"GRÖßE", "größe"},
    {"grö\xdf"
     "e",
     "größe"},
    {"on", ""},
    {"hunger", ""},
    {"", ""},
};

TEST_LOOP(only_a_close_name_is_suggested, COUNT_OF(slips)) {
    Nearest nearest = deem_nearest_start(slips[_i].written, strlen(slips[_i].written));
    for (size_t i = 0; i < COUNT_OF(names); i++) deem_nearest_offer(&nearest, names[i]);
    ck_assert_str_eq(nearest.best ? nearest.best : "", slips[_i].meant);
}

TEST(the_closest_wins_and_then_the_first) {
    Nearest nearest = deem_nearest_start("patrol_a", 8);
    deem_nearest_offer(&nearest, "patrol_bc");
    deem_nearest_offer(&nearest, "patrol_b");
    deem_nearest_offer(&nearest, "patrol_c");
    ck_assert_str_eq(nearest.best, "patrol_b");
    ck_assert_uint_eq(nearest.distance, 1);
}

TEST(a_very_long_name_is_judged_by_its_start) {
    char name[1000] = {0};
    memset(name, 'a', sizeof name - 1);
    Nearest nearest = deem_nearest_start(name, 500);
    deem_nearest_offer(&nearest, name);
    ck_assert_ptr_eq(nearest.best, name);
}

#include "utility/desk.h"

#include "support/test.h"

Desk desk_open(deem_model *model) {
    Desk desk = {0};
    ASSERT_OK(deem_world_create(model, NULL, &desk.world));
    deem_model_release(model);
    desk_respawn(&desk);
    return desk;
}

void desk_respawn(Desk *desk) {
    if (desk->agent) REQUIRE_OK(deem_world_despawn(desk->world, desk->agent));
    deem_spawn_desc spawn = {sizeof spawn, .agent = "doer"};
    REQUIRE_OK(deem_world_spawn(desk->world, &spawn, &desk->agent));
}

void desk_set(const Desk *desk, const char *variable, float number) {
    deem_value value = {DEEM_FLOAT, .number = number};
    REQUIRE_OK(deem_world_set(desk->world, desk->agent, deem_name_of(variable), &value));
}

float desk_score(const Desk *desk, uint32_t option) {
    deem_decision *decision;
    deem_option read = {sizeof read};
    REQUIRE_OK(deem_world_decide(desk->world, desk->agent, &decision));
    REQUIRE_OK(deem_decision_get_option(decision, option, &read));
    deem_decision_destroy(decision);
    return read.score;
}

int32_t desk_pick(const Desk *desk) {
    deem_decision *decision;
    REQUIRE_OK(deem_world_decide(desk->world, desk->agent, &decision));
    int32_t pick = deem_decision_pick(decision);
    deem_decision_destroy(decision);
    return pick;
}

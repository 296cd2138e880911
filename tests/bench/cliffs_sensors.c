/* Cliffs where a look might cost more than what it finds. */
#include "bench/rows.h"
#include "bench/twins.h"

#define PATROL_WORK "succeeded stroll", "looks"

static Twins patrols_of(Text file, const char *easy, const char *hard) {
    Twins twins = twins_of(file, 125);
    twins.easy.scenario = easy;
    twins.hard.scenario = hard;
    return twins;
}

Result measure_cliff_sensor_static(void) {
    Twins twins = patrols_of(CLIFF_FILE("patrol.yaml"), "small_depot", "large_depot");
    return COMPARE_MEAN_TICKS(&twins, PATROL_WORK);
}

Result measure_cliff_sensor_giant(void) {
    Twins twins = patrols_of(CLIFF_FILE("giant.yaml"), "depot", "depot");
    text_replace(&twins.hard.files[0], "count(far)", "count(sight)");
    text_replace(&twins.hard.files[0], "sensors: [far]", "sensors: [sight], profile: tall");
    return COMPARE_MEAN_TICKS(&twins, PATROL_WORK, "succeeded survey");
}

Result measure_cliff_sensor_tags(void) {
    Twins twins = patrols_of(CLIFF_FILE("patrol.yaml"), "among_scenery", "among_scenery");
    text_replace(&twins.hard.files[0], "{tags: [crate], radius", "{tags: [full, empty], radius");
    return COMPARE_MEAN_TICKS(&twins, PATROL_WORK);
}

Result measure_cliff_sensor_cluster(void) {
    Text yaml = CLIFF_FILE("patrol.yaml");
    text_replace(&yaml, "count(sight) >= 1", "count(sight) >= 8");
    Twins twins = patrols_of(yaml, "spread_out", "in_one_spot");
    return COMPARE_MEAN_TICKS(&twins, PATROL_WORK);
}

/* What can be measured. The table in main.c says what each figure means. */
#ifndef DEEM_BENCH_ROWS_H
#define DEEM_BENCH_ROWS_H

#include "bench/measure.h"

/* mixed.c */
Result measure_mixed(void);
Result measure_mixed_worst(void);
Result measure_mixed_opening(void);

/* realm.c */
Result measure_realm(void);
Result measure_realm_worst(void);
Result measure_realm_opening(void);
Result measure_realm_threads(void);

/* cliffs_crowds.c */
Result measure_cliff_props(void);
Result measure_cliff_prop_memory(void);
Result measure_cliff_prop_snapshot(void);
Result measure_cliff_churn(void);
Result measure_cliff_types(void);
Result measure_cliff_nearest(void);
Result measure_cliff_squads(void);
Result measure_cliff_claims(void);
Result measure_cliff_parameters(void);
Result measure_cliff_too_many(void);

/* cliffs_sensors.c */
Result measure_cliff_sensor_static(void);
Result measure_cliff_sensor_giant(void);
Result measure_cliff_sensor_tags(void);
Result measure_cliff_sensor_cluster(void);

/* cliffs_planning.c */
Result measure_cliff_hopeless(void);
Result measure_cliff_trees_1000(void);
Result measure_cliff_trees_5000(void);
Result measure_cliff_trees_memory(void);
Result measure_cliff_no_plan(void);
Result measure_cliff_restore(void);

/* tree.c */
Result measure_tree(void);
Result measure_tree_memory(void);

/* scoring.c */
Result measure_crowd(void);
Result measure_crowd_methods(void);
Result measure_crowd_batches(void);
Result measure_crowd_sensed(void);
Result measure_crowd_threads(void);
Result measure_crowd_memory(void);
Result measure_skirmish(void);
Result measure_skirmish_threads(void);

/* scale.c */
Result measure_scale(void);
Result measure_rush(void);

/* society.c */
Result measure_colony(void);
Result measure_map(void);

/* studio.c */
Result measure_studio_watch(void);
Result measure_studio_frame(void);
Result measure_studio_timeline(void);

/* planning.c */
Result measure_plan_tiny(void);
Result measure_plan_random(void);
Result measure_plan_unsolvable(void);
Result measure_plan_hanoi(void);
Result measure_plan_hanoi_8(void);
Result measure_plan_hanoi_first(void);
Result measure_plan_village(void);
Result measure_plan_memory(void);
Result measure_task_file(const char *path);

/* crafting.c */
Result measure_plan_chain(void);
Result measure_craft_book(void);
Result measure_craft_good(void);
Result measure_craft_saving(void);
Result measure_craft_tables(void);
Result measure_craft_trees(void);
Result measure_craft_town(void);

/* data.c */
Result measure_named_expression(void);
Result measure_loop_sum(void);
Result measure_loop_near(void);
Result measure_keyed_memory(void);

/* nesting.c */
Result measure_plain_groups(void);
Result measure_lookahead(void);

/* levels.c */
Result measure_level_sight(void);
Result measure_level_ways(void);
Result measure_level_walk(void);
Result measure_level_walk_bare(void);
Result measure_level_build(void);

/* questions.c */
Result measure_why(void);
Result measure_sweep(void);

/* watching.c */
Result measure_save(void);
Result measure_save_among_many(void);
Result measure_poll(void);

/* recording.c */
Result measure_record_crowd(void);
Result measure_record_herd(void);
Result measure_record_village(void);

/* reloading.c */
Result measure_swap_village(void);
Result measure_swap_herd(void);
Result measure_reload_memory(void);

/* typing.c */
Result measure_keystroke(void);
Result measure_keystroke_among_more(void);
Result measure_keystroke_in_core(void);
Result measure_keystroke_with_slip(void);
Result measure_keystroke_and_hover(void);
Result measure_keystroke_and_completion(void);

/* loading.c */
Result measure_load(void);
Result measure_lint(void);
Result measure_load_growth(void);
Result measure_packed(void);
Result measure_packed_stripped(void);
Result measure_packed_defs(void);
Result measure_packed_defs_stripped(void);
Result measure_lint_growth(void);

#endif

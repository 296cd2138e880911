/* Writes duties, lessons, quotes and maps. They name their definitions themselves. */
#include "world/saver.h"

static void put_float(Saver *saver, float number) {
    put(saver, float_value(number).u);
}

static void put_duty(Saver *saver, const Duty *duty) {
    const Option *option = &saver->view->model->options.items[duty->option];
    put_long(saver, option->label.name);
    put(saver, duty->standing | duty->is_parked * SAVED_PARKED | duty->is_favour * SAVED_FAVOUR |
                   option->is_goal * SAVED_OF_GOAL);
    if (duty->is_parked) put_long(saver, duty->asking);
    put(saver, duty->helper);
    put(saver, duty->step);
    put(saver, duty->role);
    put_float(saver, duty->patience);
    put_double(saver, duty->answer_by);
    put_double(saver, duty->done_by);
    put(saver, option->parameters.count);
    const Value *argument = duty->arguments;
    EACH (const Parameter, parameter, option->parameters)
        put_typed(saver, parameter->type, parameter->enumeration, *argument++);
}

static void put_lessons(Saver *saver, const Lessons *lessons) {
    put(saver, lessons->count);
    EACH (const Lesson, lesson, *lessons) {
        put_long(saver, saver->view->model->options.items[lesson->action].label.name);
        put_value(saver, DEEM_ENTITY, word_value(lesson->target));
        put_float(saver, lesson->factor);
        put_double(saver, lesson->at);
    }
}

void deem_put_ties(Saver *saver, const Ties *ties) {
    put(saver, ties->duties.count);
    EACH (const Duty, duty, ties->duties) put_duty(saver, duty);
    put_lessons(saver, &ties->lessons);
    put(saver, ties->quotes.count);
    EACH (const Quote, quote, ties->quotes) {
        put(saver, quote->ability);
        put_float(saver, quote->cost);
        put_long(saver, quote->arguments);
        put_double(saver, quote->until);
    }
    put_float(saver, ties->cost_left);
}

static void put_map(Saver *saver, uint32_t index) {
    const InfluenceMap *map = &saver->view->model->maps.items[index];
    const MapClock *clock = &saver->world->state.map_clocks[index];
    put_long(saver, map->label.name);
    put(saver, map->shape.columns);
    put(saver, map->shape.rows);
    put_float(saver, map->shape.west);
    put_float(saver, map->shape.south);
    put_float(saver, map->shape.cell);
    put_double(saver, clock->updated_at);
    put_double(saver, clock->due_at);
    for (uint32_t i = 0; i < cell_count(&map->shape); i++)
        put_float(saver, saver->view->influences[index][i]);
}

void deem_put_commons(Saver *saver) {
    const Model *model = saver->view->model;
    for (uint32_t i = 0; i < model->agents.count; i++) {
        if (!saver->view->lessons[i].count) continue;
        put(saver, i);
        put_lessons(saver, &saver->view->lessons[i]);
    }
    put(saver, NO_INDEX);
    put(saver, model->maps.count);
    for (uint32_t i = 0; i < model->maps.count; i++) put_map(saver, i);
}

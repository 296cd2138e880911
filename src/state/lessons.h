/* The factors that agents have learned to put on the costs of their actions. */
#ifndef DEEM_STATE_LESSONS_H
#define DEEM_STATE_LESSONS_H

#include "state/view.h"

/* How an agent type learns about the action `definition`, or null. */
const Learning *deem_learning_of(const AgentType *type, uint32_t definition);

static inline Lessons *lessons_for(const View *view, Slot agent, const Learning *learning) {
    return learning->is_by_type ? &view->lessons[type_index_of(view, agent)]
                                : &memory_of(view, agent)->social->lessons;
}

/* Null if nothing has been learned. */
Lesson *deem_lesson_find(const Lessons *lessons, uint32_t action, Slot target);

/* What is left of a lesson by `now`. It ends at exactly 1, as does a null lesson. */
float deem_lesson_factor(const Learning *learning, const Lesson *lesson, double now);

float deem_learned_factor(const View *view, Slot agent, uint32_t action, Slot target);

#endif

#include "state/lessons.h"

#include "base/maths.h"
#include "model/tables.h"

/* A factor this near to 1 has recovered. */
#define RECOVERED 0.005f

const Learning *deem_learning_of(const AgentType *type, uint32_t definition) {
    EACH (const uint32_t, ability, type->tables->learners) {
        const Option *action = type->abilities.items[*ability].option;
        if (action->definition == definition) return action->learning;
    }
    return NULL;
}

Lesson *deem_lesson_find(const Lessons *lessons, uint32_t action, Slot target) {
    EACH (Lesson, lesson, *lessons) {
        if (lesson->action == action && lesson->target == target) return lesson;
    }
    return NULL;
}

float deem_lesson_factor(const Learning *learning, const Lesson *lesson, double now) {
    if (!lesson) return 1;
    float learned = MAX(MIN(lesson->factor, learning->max), learning->min);
    float left = (learned - 1) * deem_left_after(now - lesson->at, learning->half_life);
    return fabsf(left) < RECOVERED && now > lesson->at ? 1 : 1 + left;
}

float deem_learned_factor(const View *view, Slot agent, uint32_t action, Slot target) {
    const Learning *learning =
        memory_of(view, agent) ? deem_learning_of(type_of(view, agent), action) : NULL;
    if (!learning) return 1;
    const Lesson *lesson = deem_lesson_find(lessons_for(view, agent, learning), action,
                                            learning->is_per_target ? target : 0);
    return deem_lesson_factor(learning, lesson, view->time);
}

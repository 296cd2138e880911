/* The part of a decision's record that tells of requests, orders and what was learned. */
#include "host/trace/packer.h"
#include "state/format.h"
#include "state/inbox.h"
#include "state/lessons.h"
#include "world/core/tools.h"
#include "world/social/requests.h"

enum { MOST_SOCIAL_ITEMS = 200 };

static const char *const standings[REQUEST_STATUS_COUNT] = {[REQUEST_IS_ASKED] = "asked",
                                                            [REQUEST_IS_TAKEN] = "accepted",
                                                            [REQUEST_IS_DONE] = "done",
                                                            [REQUEST_IS_DECLINED] = "declined",
                                                            [REQUEST_IS_PASSED_ON] = "passed_on",
                                                            [REQUEST_IS_FAILED] = "failed",
                                                            [REQUEST_IS_LOST] = "lost",
                                                            [REQUEST_IS_TIMED_OUT] = "timed_out",
                                                            [REQUEST_IS_DEADLOCKED] = "deadlocked",
                                                            [REQUEST_IS_WITHDRAWN] = "withdrawn"};

const char *deem_trace_closing(const char *detail) {
    return standings[deem_closing_of(&(deem_event){.detail = detail})];
}

/* Null for a request. */
static const char *role_name(const World *world, Slot asker, const AgentRequest *request) {
    if (request->role == NO_INDEX) return NULL;
    const Option *option = option_at(type_of(&world->state.view, asker),
                                     asking_track(agent_of(world, asker), request)->action);
    return option->steps.items[asking_step(request)].roles.items[request->role].label.text;
}

static void pack_request(Packer *packer, Slot asker, const AgentRequest *request) {
    const View *view = &packer->world->state.view;
    const Option *option = &view->model->options.items[request->option];
    deem_value args[MAX_PARAMETERS];
    deem_export_arguments(view, option, request->arguments, args);
    pack_code(packer, IN_LIST, CODE_OBJECT);
    deem_pack_label(packer, AS_from, handle_of(view, asker));
    deem_pack_label(packer, AS_to, handle_of(view, living(view, request->helper)));
    deem_pack_call(packer, option->label.text, args, option->parameters.count);
    deem_pack_text(packer, AS_role, role_name(packer->world, asker, request));
    deem_pack_text(packer, AS_status, standings[request->status]);
    pack_end(packer);
}

static void pack_lessons(Packer *packer, Slot agent, Lessons lessons) {
    const View *view = &packer->world->state.view;
    uint32_t count = 0;
    EACH (const Lesson, lesson, lessons) {
        float factor = deem_learned_factor(view, agent, lesson->action, lesson->target);
        if (factor == 1 || count++ >= MOST_SOCIAL_ITEMS) continue;
        pack_code(packer, IN_LIST, CODE_OBJECT);
        deem_pack_text(packer, AS_action, view->model->options.items[lesson->action].label.text);
        deem_pack_label(packer, AS_target, handle_of(view, lesson->target));
        pack_float(packer, AS_factor, factor);
        pack_end(packer);
    }
}

void deem_pack_social(Packer *packer, Slot agent) {
    const View *view = &packer->world->state.view;
    const Social *social = social_of(view, agent);
    pack_code(packer, AS_requests, CODE_LIST);
    Inbox inbox = {view, agent};
    const AgentRequest *request;
    for (uint32_t i = 0; social && i < MOST_SOCIAL_ITEMS && (request = deem_inbox_next(&inbox));
         i++) {
        pack_request(packer, inbox.asker, request);
    }
    for (uint32_t i = 0; social && i < MIN(social->requests.count, MOST_SOCIAL_ITEMS); i++) {
        pack_request(packer, agent, &social->requests.items[i]);
    }
    pack_end(packer);
    pack_code(packer, AS_lessons, CODE_LIST);
    if (social) pack_lessons(packer, agent, social->lessons);
    pack_lessons(packer, agent, view->lessons[type_index_of(view, agent)]);
    pack_end(packer);
}

/* What an agent runs on every channel: for a decision's record, and to tell a change of mind. */
#include "host/text/decision_text.h"
#include "host/trace/packer.h"
#include "state/format.h"
#include "world/act/steps.h"

bool deem_is_same_choice(const AgentType *type, const Entry *entry, uint32_t ability,
                         const Value *arguments) {
    if (entry->ability >= PENDING_STOP || ability >= PENDING_STOP) {
        return entry->ability >= PENDING_STOP && ability >= PENDING_STOP;
    }
    const Option *option = option_at(type, ability);
    return entry->ability == ability &&
           (!option->parameters.count ||
            (entry->arguments && same_arguments(option, entry->arguments, arguments)));
}

static bool is_at(const AgentType *type, const Track *track, const Entry *entry) {
    return track->pending == NO_INDEX
               ? deem_is_same_choice(type, entry, track->running, track->arguments)
               : deem_is_same_choice(type, entry, track->pending, track->pending_arguments);
}

/* Whether it runs or awaits an option that was picked. */
static bool has_pick(const Track *track) {
    if (track->nesting->is_called) return false;
    if (track->pending != NO_INDEX)
        return track->pending != PENDING_STOP && !track->is_pending_commanded;
    return track->running != NO_INDEX && !track->is_commanded && !is_leaving(track);
}

/* `first` is the first of the tracks that the decision is about. */
static bool is_new_decision(const AgentType *type, const Track *first, const Decision *decision) {
    uint32_t held = 0;
    EACH_SIBLING (const Track, track, first) held += has_pick(track);
    EACH (const Selected, choice, decision->choices) {
        const Entry entry = {choice->ability, choice->arguments};
        const Track *track = first;
        while (track && !is_at(type, track, &entry)) track = track->nesting->next;
        if (!track) return true;
        held -= has_pick(track);
        if (choice->inner && track->pending == NO_INDEX &&
            is_new_decision(type, track->nesting->children, choice->inner))
            return true;
    }
    return held != 0;
}

bool deem_is_new_pick(const View *view, const Pick *pick) {
    const AgentType *type = type_of(view, pick->agent);
    const Track *first = &agent_in(view, pick->agent)->track;
    EACH (const Decision, other, pick->others) {
        if (is_new_decision(type, other->group->nesting->children, other)) return true;
    }
    if (pick->decision) return is_new_decision(type, first, pick->decision);
    if (pick->entry.ability == NO_INDEX) return !is_at(type, first, &pick->entry);
    EACH_SIBLING (const Track, track, first) {
        if (is_at(type, track, &pick->entry)) return false;
    }
    return true;
}

static bool has_slow_exit(const Option *action) {
    for (uint32_t i = do_step_count(action); i < action->steps.count; i++) {
        if (step_kind_has(action->steps.items[i].kind, STEP_TAKES_TIME)) return true;
    }
    return false;
}

/* The outermost action on or within a track whose `on_exit` can take time, or null. */
static const Option *slow_leaver(const AgentType *type, const Track *track) {
    if (track->action == NO_INDEX) return NULL;
    const Option *found = option_at(type, track->action);
    if (has_slow_exit(found)) return found;
    EACH_SIBLING (const Track, child, track->nesting->children) {
        found = slow_leaver(type, child);
        if (found) return found;
    }
    return NULL;
}

/* How what a track runs holds up a pick, or null. */
static const char *held_text(Arena *arena, const AgentType *type, const Track *track,
                             const Option *pick) {
    if (track->action == NO_INDEX) return NULL;
    const Option *action = option_at(type, track->action);
    if (pick && !(track->running == NO_INDEX ? (pick->channels & MAIN_CHANNEL) != 0
                                             : are_rivals(pick, option_at(type, track->running))))
        return NULL;
    const int64_t lock = lock_on(type, track);
    if (lock != NO_LOCK && (!pick || pick->tier < lock))
        return deem_arena_format(arena, "`%s` is in a locked step", action->label.text);
    const Option *leaver = slow_leaver(type, track);
    return leaver ? deem_arena_format(arena, "`%s` takes its `on_exit` first", leaver->label.text)
                  : NULL;
}

static const char *decision_wait_text(Arena *arena, const AgentType *type, const Track *first,
                                      const Decision *decision);

static const char *choice_wait_text(Arena *arena, const AgentType *type, const Track *first,
                                    const Selected *choice) {
    const Entry entry = {choice->ability, choice->arguments};
    if (choice->ability >= PENDING_STOP)
        return first->running == NO_INDEX ? NULL : held_text(arena, type, first, NULL);
    EACH_SIBLING (const Track, track, first) {
        if (is_leaving(track) ||
            !deem_is_same_choice(type, &entry, track->running, track->arguments))
            continue;
        return choice->inner
                   ? decision_wait_text(arena, type, track->nesting->children, choice->inner)
                   : NULL;
    }
    const char *text = NULL;
    EACH_SIBLING (const Track, track, first) {
        if (!text) text = held_text(arena, type, track, option_at(type, choice->ability));
    }
    return text;
}

static const char *decision_wait_text(Arena *arena, const AgentType *type, const Track *first,
                                      const Decision *decision) {
    const char *text = NULL;
    EACH (const Selected, choice, decision->choices) {
        if (!text) text = choice_wait_text(arena, type, first, choice);
    }
    return text;
}

const char *deem_wait_text(const Packer *packer, const Pick *pick) {
    const View *view = &packer->world->state.view;
    const AgentType *type = type_of(view, pick->agent);
    const Agent *agent = agent_in(view, pick->agent);
    if (agent->extras && agent->extras->becomes)
        return deem_arena_format(packer->arena, "the agent is becoming `%s`",
                                 view->model->agents.items[agent->extras->becomes - 1].label.text);
    if (pick->decision && pick->decision->choices.count)
        return decision_wait_text(packer->arena, type, &agent->track, pick->decision);
    const char *text =
        choice_wait_text(packer->arena, type, &agent->track,
                         &(Selected){pick->entry.ability, .arguments = pick->entry.arguments});
    /* Such a pick tells nothing of groups and other channels, so their earlier picks stand. */
    EACH_TRACK (const Track, track, agent) {
        const Track *outer = track->nesting->parent;
        if (text || track == &agent->track || track->pending >= PENDING_STOP ||
            track->nesting->is_called || track->nesting->step == NO_INDEX)
            continue;
        text =
            choice_wait_text(packer->arena, type, outer ? outer->nesting->children : &agent->track,
                             &(Selected){track->pending, .arguments = track->pending_arguments});
    }
    return text;
}

Pick deem_standing_pick(const View *view, Slot agent) {
    const Track *track = &agent_in(view, agent)->track;
    while (track->running == NO_INDEX && track->nesting->next) track = track->nesting->next;
    return (Pick){agent, {track->running, track->arguments, NAN}};
}

void deem_pack_channels(Packer *packer, Channels channels) {
    if (channels == MAIN_CHANNEL) return;
    Texts names = deem_channel_names(packer->arena, packer->world->state.model, channels);
    pack_code(packer, AS_channels, CODE_LIST);
    EACH (const char *, name, names) deem_pack_text(packer, IN_LIST, *name);
    pack_end(packer);
}

/* Begins the object of one row. */
static void pack_row(Packer *packer, const Option *option, const Value *arguments, uint32_t depth) {
    deem_value args[MAX_PARAMETERS];
    deem_export_arguments(&packer->world->state.view, option, arguments, args);
    pack_code(packer, IN_LIST, CODE_OBJECT);
    deem_pack_text(packer, AS_kind, option->is_goal ? "goal" : "action");
    deem_pack_call(packer, option->label.text, args, option->parameters.count);
    deem_pack_whole(packer, AS_depth, depth);
}

static void pack_tracks(Packer *packer, const AgentType *type, const Track *first, uint32_t depth) {
    EACH_SIBLING (const Track, track, first) {
        const Option *option = track->running == NO_INDEX ? NULL : option_at(type, track->running);
        const bool is_picked = !track->nesting->is_called;
        const bool has_goal = option && option->is_goal;
        if (has_goal) {
            pack_row(packer, option, track->arguments, depth);
            if (is_picked) deem_pack_channels(packer, option->channels);
            pack_end(packer);
        }
        if (track->action == NO_INDEX) continue;
        pack_row(packer, option_at(type, track->action), track->action_arguments, depth + has_goal);
        if (is_picked && option && !has_goal) deem_pack_channels(packer, option->channels);
        if (track->nesting->ending) pack_bool(packer, AS_leaving, true);
        pack_end(packer);
        pack_tracks(packer, type, track->nesting->children, depth + has_goal + 1);
    }
}

void deem_pack_stack(Packer *packer, Slot agent) {
    const View *view = &packer->world->state.view;
    const Track *first = &agent_in(view, agent)->track;
    if (!has_nesting(first)) return;
    pack_code(packer, AS_stack, CODE_LIST);
    pack_tracks(packer, type_of(view, agent), first, 0);
    pack_end(packer);
}

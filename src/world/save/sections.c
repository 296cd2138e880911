/* The list of a snapshot's sections, and the walks over it. A world's hash is a digest of the same
 * words, without those that describe the definitions. */
#include "world/act/act.h"
#include "world/core/timers.h"
#include "world/entity/entities.h"
#include "world/intent/intent.h"
#include "world/level/level.h"
#include "world/plan/plan.h"
#include "world/save/save.h"
#include "world/scenario/scenario.h"
#include "world/sense/sense.h"
#include "world/social/learning.h"
#include "world/social/requests.h"

/* A new component adds a row to one of these. They are restored in order. So that pinned hashes
 * stay, it writes nothing for a world that does not use it. */
static const SectionCode *const first_sections[] = {&deem_clock_section,     &deem_entities_section,
                                                    &deem_variables_section, &deem_groups_section,
                                                    &deem_keys_section,      NULL};

static const SectionCode *const agent_sections[] = {
    &deem_percepts_section, &deem_cooldowns_section,  &deem_pick_section,
    &deem_action_section,   &deem_nesting_section,    &deem_requests_section,
    &deem_lessons_section,  &deem_plan_costs_section, &deem_plan_section};

static const SectionCode *const last_sections[] = {&deem_scenarios_section,
                                                   &deem_searches_section,
                                                   &deem_type_lessons_section,
                                                   &deem_maps_section,
                                                   &deem_bands_section,
                                                   &deem_level_section,
                                                   NULL};

/* For one agent alone, these stand in place of the first, and there are no last. */
static const SectionCode *const single_agent_sections[] = {
    &deem_self_section, &deem_variables_section, &deem_keys_section, NULL};

#define BRAINS_TAG "AGNT"

enum { AGENT_SECTIONS = COUNT_OF(agent_sections), SAMPLED_AGENTS = 64 };

static void keep(Saver *saver, const char *tag, Words words, SnapshotSections *sections) {
    SnapshotSection section = {section_tag(tag), {words.items, words.count}};
    if (words.count) ARENA_PUSH(saver->arena, *sections, section);
    saver->words = (Words){0};
}

/* A hash takes all words as one stream, and has null `sections`. */
static void save_each(Saver *saver, const SectionCode *const *codes, SnapshotSections *sections) {
    for (; *codes; codes++) {
        (*codes)->save(saver);
        if (sections) keep(saver, (*codes)->tag, saver->words, sections);
    }
}

/* Each agent is visited once, and adds to every section. */
static void save_agents(Saver *saver, SnapshotSections *sections) {
    Words buffers[AGENT_SECTIONS] = {{0}};
    uint32_t saved = 0;
    EACH (const Slot, slot, saver->slots) {
        if (!*slot) continue;
        const Agent *agent = agent_of(saver->world, *slot);
        deem_save_brain(saver, *slot);
        if (!agent) continue;
        Words brains = saver->words;
        /* Growing would copy all that is written, so the first agents tell how much room to make.
         */
        bool has_sample = ++saved == SAMPLED_AGENTS;
        size_t samples = saver->world->state.agents.count / SAMPLED_AGENTS;
        for (uint32_t i = 0; i < AGENT_SECTIONS; i++) {
            if (sections) saver->words = buffers[i];
            agent_sections[i]->save_agent(saver, *slot, agent);
            if (has_sample) expect_words(saver, samples * saver->words.count * 9 / 8);
            buffers[i] = saver->words;
        }
        if (sections) saver->words = brains;
        if (has_sample)
            expect_words(saver, samples * SAMPLED_AGENTS * BRAIN_WORDS + saver->slots.count);
    }
    if (!sections) return;
    keep(saver, BRAINS_TAG, saver->words, sections);
    for (uint32_t i = 0; i < AGENT_SECTIONS; i++)
        keep(saver, agent_sections[i]->tag, buffers[i], sections);
}

SnapshotSections deem_save_sections(const World *world, Slot only, Arena *arena) {
    const View *view = &world->state.view;
    Saver saver = {world,
                   view,
                   arena,
                   .prints = deem_fingerprints_make(view->model, arena),
                   .references =
                       only ? ARENA_NEW(arena, uint64_t, words_for(view->slot_count)) : NULL,
                   .slots = only ? (Slots){&only, 1} : view->entities};
    SnapshotSections sections = {0};
    save_each(&saver, (const SectionCode *[]){&deem_schema_section, NULL}, &sections);
    save_each(&saver, only ? single_agent_sections : first_sections, &sections);
    save_agents(&saver, &sections);
    save_each(&saver,
              only ? (const SectionCode *const[]){&deem_references_section, NULL} : last_sections,
              &sections);
    return sections;
}

uint64_t deem_world_hash(const deem_world *world) {
    if (!world) return 0;
    uint32_t buffer[256];
    const View *view = &world->state.view;
    Saver saver = {world, view, NULL, {buffer, 0, COUNT_OF(buffer)}, .slots = view->entities};
    save_each(&saver, first_sections, NULL);
    save_agents(&saver, NULL);
    save_each(&saver, last_sections, NULL);
    drain(&saver);
    return saver.hash;
}

/* Takes a section out of those that are still to be read. It has no items if it is not there. */
static Indexes take_section(SnapshotSections *unread, const char *tag) {
    EACH (SnapshotSection, section, *unread) {
        if (section->tag != section_tag(tag)) continue;
        Indexes words = section->words;
        *section = unread->items[--unread->count];
        return words;
    }
    return (Indexes){0};
}

static void open_section(Reader *reader, Indexes words) {
    reader->next = words.items;
    reader->end = words.items ? words.items + words.count : NULL;
}

static Indexes words_left(const Reader *reader) {
    return (Indexes){reader->next, (uint32_t)(reader->end - reader->next)};
}

static void require_all_read(Reader *reader, Indexes left) {
    require(reader, !left.count, "a section goes on past its end");
}

static void restore_each(Restorer *restorer, const SectionCode *const *codes,
                         SnapshotSections *unread) {
    Reader *reader = &restorer->reader;
    for (; *codes; codes++) {
        Indexes words = take_section(unread, (*codes)->tag);
        require(reader, words.items || !(*codes)->is_required, "a section is missing");
        if (!words.items) continue;
        open_section(reader, words);
        (*codes)->restore(restorer);
        require_all_read(reader, words_left(reader));
    }
}

/* Works out what follows from an agent's sections. */
static void finish_agent(const AgentRestorer *restoring) {
    Restorer *restorer = restoring->restorer;
    State *state = restorer->state;
    const View *view = &state->view;
    Agent *agent = restoring->agent;
    const Slot slot = restoring->slot;
    const Fixup *fixup = &restoring->fixup;
    bool was_cut_short =
        fixup->ends_action || fixup->ends_goal || fixup->lost_action || fixup->lost_goal;
    if (was_cut_short || (agent && agent->track.goal_state))
        ARENA_PUSH(restoring->reader->arena, restorer->fixups, *fixup);
    if (!agent) {
        state->think_flags[slot] = restoring->flags & SAVED_PASSIVE ? WAS_PASSIVE : 0;
        return;
    }
    agent->is_passive = restoring->flags & SAVED_PASSIVE;
    agent->is_paused = restoring->flags & SAVED_PAUSED;
    state->think_flags[slot] =
        (state->think_flags[slot] & (IS_WOKEN | HAS_THOUGHT | HAS_LOST_CLAIM)) | rest_flags(agent);
    view->has_cooldowns[brain_of(view, slot)] = agent->memory.cooldowns.count > 0;
    note_track_changed(view, &agent->track);
    if (restoring->type->sensors.count)
        state->sense_at[brain_of(&state->view, slot)] = deem_next_sensing(view, slot);
    deem_set_claims(view, slot, true);
    if (!restoring->saved->is_edited && !restorer->is_single_agent && !was_cut_short) return;
    state->think_flags[slot] = (state->think_flags[slot] | IS_WOKEN) & ~HAS_THOUGHT;
    attend_soon(state, slot);
}

static void restore_agents(Restorer *restorer, SnapshotSections *unread) {
    Reader *reader = &restorer->reader;
    Indexes brains = take_section(unread, BRAINS_TAG);
    Indexes left[AGENT_SECTIONS];
    for (uint32_t i = 0; i < AGENT_SECTIONS; i++)
        left[i] = take_section(unread, agent_sections[i]->tag);
    EACH (const Slot, slot, restorer->slots) {
        AgentRestorer restoring;
        open_section(reader, brains);
        bool has_brain = deem_restore_brain(restorer, *slot, &restoring);
        brains = words_left(reader);
        if (!has_brain) continue;
        for (uint32_t i = 0; i < AGENT_SECTIONS; i++) {
            if (agent_sections[i] == &deem_nesting_section && (restoring.flags & SAVED_NESTING))
                require(reader, left[i].items, "a section is missing");
            if (!left[i].items) continue;
            open_section(reader, left[i]);
            agent_sections[i]->restore_agent(&restoring);
            left[i] = words_left(reader);
        }
        finish_agent(&restoring);
    }
    require_all_read(reader, brains);
    for (uint32_t i = 0; i < AGENT_SECTIONS; i++) require_all_read(reader, left[i]);
    deem_note_lost_and_found_types(restorer);
}

void deem_restore_sections(Restorer *restorer, SnapshotSections sections) {
    const bool is_single_agent = restorer->is_single_agent;
    restore_each(restorer,
                 (const SectionCode *[]){&deem_schema_section,
                                         is_single_agent ? &deem_references_section : NULL, NULL},
                 &sections);
    restore_each(restorer, is_single_agent ? single_agent_sections : first_sections, &sections);
    restore_agents(restorer, &sections);
    if (!is_single_agent) restore_each(restorer, last_sections, &sections);
    /* To pass over it would lose part of a saved game. */
    require(&restorer->reader, !sections.count, "it has a section that this release does not know");
}

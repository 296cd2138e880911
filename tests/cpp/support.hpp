/* Makes small worlds for the tests of deem.hpp. */
#ifndef DEEM_TESTS_CPP_SUPPORT_HPP
#define DEEM_TESTS_CPP_SUPPORT_HPP

#include <check.h>

#include <deem/deem.hpp>

extern "C" {
#include "support/scratch_folder.h"
#include "support/test.h"
}

#define CAMP SOURCE_ROOT "/tests/cpp/camp.yaml"

/* Check's own keep a pointer beyond the life of a temporary. */
#define ASSERT_TEXT(given, expected)                           \
    do {                                                       \
        const std::string text_ = std::string().append(given); \
        ck_assert_str_eq(text_.c_str(), expected);             \
    } while (0)
#define ASSERT_STATUS(result, expected) ck_assert_int_eq((result).status(), expected)
#define MUST(...) ASSERT_STATUS((__VA_ARGS__), DEEM_OK)

inline deem::Model load(deem::Project project, const deem::Registry &registry = {}) {
    deem::Result<deem::Model> model = project.load(registry);
    ck_assert_msg(model.ok(), "%s", project.diagnostics().format().c_str());
    return *std::move(model);
}

inline deem::Model load_text(const std::string &text, const deem::Registry &registry = {}) {
    return load(deem::Project::of({{"test.yaml", text}}), registry);
}

/* An agent, `ana`, who has only the action `act`. */
inline std::string doing(const std::string &action) {
    return "variables: {heat: float, motto: string, home: vec3, ally: entity, mood: {type: enum, "
           "values: [calm, angry]}}\n"
           "entities: {ana: {agent: doer}, well: {position: [4, 0, 0]}}\n"
           "agents: {doer: {actions: [act]}}\n"
           "actions: {act: {priority: 1, cooldown: 100, " +
           action + "}}\n";
}

inline deem::World world_doing(const std::string &action, const deem::Registry &registry,
                               const deem::WorldOptions &options = {}) {
    return *deem::World::create(load_text(doing(action), registry), options);
}

inline deem::World camp() {
    return *deem::World::create(load(deem::Project(CAMP)));
}

/* Ticks until `act` ends, and gives the reason. */
inline deem_reason run_action(deem::World &world) {
    for (int tick = 0; tick < 20; tick++) {
        MUST(world.tick(0.25));
        for (const deem::Event &event : world.events())
            if (event.kind == DEEM_EVENT_STOP) return event.reason;
    }
    return 0;
}

/* The `text` of each item, with spaces between. */
template <class Items> std::string texts(const Items &items) {
    std::string all;
    for (const auto &item : items) all += (all.empty() ? "" : " ") + std::string(item.text);
    return all;
}

#endif

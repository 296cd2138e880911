/* Built without exceptions and RTTI. It is one file, as each would compile the header again. */
#include <algorithm>
#include <csignal>
#include <unistd.h>
#include <unordered_map>

#include "cpp/support.hpp"

#ifdef HAS_STUDIO
#include <deem/studio.h>
#endif

using deem::Call;
using deem::Entity;
using deem::Name;
using deem::Vec3;

struct EngineVector {
    double x, y, z;
};

template <> struct deem::Convert<EngineVector> {
    static constexpr deem_type type = DEEM_VEC3;
    static EngineVector read(const deem_value &from) {
        return {from.vector[0], from.vector[1], from.vector[2]};
    }
    static void write(const EngineVector &v, deem_value &to) {
        Vec3(float(v.x), float(v.y), float(v.z)).copy_to(to.vector);
    }
};

template <class... T>
constexpr bool only_move = ((std::is_nothrow_move_constructible_v<T> &&
                             std::is_nothrow_move_assignable_v<T> &&
                             !std::is_copy_constructible_v<T>)&&...);
static_assert(only_move<deem::Registry, deem::Model, deem::World, deem::Diagnostics, deem::Decision,
                        deem::Inspection, deem::Search, deem::Recorder, deem::Watcher>);

/* ---- Results, owners and values ---- */

TEST(a_failure_has_its_status_and_its_words) {
    deem::World world = camp();
    deem::Result<Entity> ghost = world.spawn({"ghost"});
    ck_assert(!ghost);
    ASSERT_STATUS(ghost, DEEM_ERROR_UNKNOWN_NAME);
    ck_assert_str_eq(ghost.message(), deem_status_text(DEEM_ERROR_UNKNOWN_NAME));
    ck_assert_ptr_nonnull(strstr(world.error(), "ghost"));
    ck_assert_int_eq(world.get<int>({}, "gold").value_or(7), 7);
}

TEST(a_read_of_the_wrong_type_replaces_an_older_error) {
    deem::World world = camp();
    Entity ana = *world.spawn({"puppet"});
    ck_assert(!world.spawn({"ghost"}));
    ASSERT_STATUS(world.get<bool>(ana, "ammo"), DEEM_ERROR_TYPE);
    ck_assert_str_eq(world.error(), deem_status_text(DEEM_ERROR_TYPE));
    ck_assert(!world.spawn({"ghost"}));
    ASSERT_STATUS(world.get<Vec3>(ana, "stock", "axe"), DEEM_ERROR_TYPE);
    ck_assert_str_eq(world.error(), deem_status_text(DEEM_ERROR_TYPE));
}

TEST(a_calls_read_of_the_wrong_type_does_too) {
    std::string error;
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_handler("peek", [&](const Call &call) {
        ck_assert(!call.world().spawn({"ghost"}));
        ASSERT_STATUS(call.get<int>(call.agent, "motto"), DEEM_ERROR_TYPE);
        error = call.world().error();
    }));
    deem::World world = world_doing("do: {call: peek()}", registry);
    run_action(world);
    ASSERT_TEXT(error, deem_status_text(DEEM_ERROR_TYPE));
}

static const char *expected_words;

TEST_LOOP(taking_what_is_not_there_says_so_and_aborts, 3) {
    dup2(fileno(std::tmpfile()), STDERR_FILENO);
    expected_words = _i == 0 ? deem_status_text(DEEM_ERROR_ARGUMENT) : "past the end";
    (void)std::signal(SIGABRT, [](int) {
        char said[256] = "";
        bool has_said = pread(STDERR_FILENO, said, sizeof said - 1, 0) > 0;
        std::_Exit(has_said && strstr(said, expected_words) ? EXIT_SUCCESS : EXIT_FAILURE);
    });
    deem::World world;
    if (_i == 0) (void)*world.get<int>({}, "ammo");
    if (_i == 1) (void)world.events()[0];
    if (_i == 2) (void)*world.events().end();
    ck_abort_msg("it went on");
}

TEST(an_empty_owner_refuses_and_has_empty_lists) {
    deem::World world = camp();
    deem::World taker = std::move(world);
    ck_assert(taker);
    MUST(taker.tick(0.1));
    taker = deem::World();
    ck_assert(!taker);
    ASSERT_STATUS(taker.tick(0.1), DEEM_ERROR_ARGUMENT);
    ASSERT_STATUS(taker.reload({}), DEEM_ERROR_ARGUMENT);
    ASSERT_STATUS(taker.set_profiler({}), DEEM_ERROR_ARGUMENT);
    ck_assert(taker.events().empty() && taker.list().empty() && taker.model().variables().empty());
    ASSERT_STATUS(deem::World::create({}), DEEM_ERROR_ARGUMENT);
    ASSERT_STATUS(deem::Registry().add_method("m", [] { return 1; }), DEEM_ERROR_ARGUMENT);
}

TEST(every_type_is_written_and_read_back) {
    deem::World world = camp();
    Entity ana = *world.spawn({"puppet"});
    MUST(world.set(ana, "armed", true));
    MUST(world.set(ana, "ammo", 50));
    MUST(world.set(ana, "heat", 0.5));
    MUST(world.set(ana, "mood", Name("angry")));
    MUST(world.set(ana, "ally", ana));
    MUST(world.set(ana, "motto", std::string("a text too long to be held in place")));
    MUST(world.set(ana, "home", EngineVector{1, 2, 3}));
    ck_assert(*world.get<bool>(ana, "armed"));
    ck_assert_int_eq(*world.get<int>(ana, "ammo"), 9);
    ck_assert(*world.get<float>(ana, "ammo") == 9 && *world.get<double>(ana, "heat") == 0.5);
    ck_assert(*world.get<Name>(ana, "mood") == Name("angry"));
    ASSERT_TEXT(*world.get<std::string_view>(ana, "mood"), "angry");
    ck_assert(*world.get<Entity>(ana, "ally") == ana);
    ASSERT_TEXT(*world.get<std::string>(ana, "motto"), "a text too long to be held in place");
    ck_assert(world.get<Vec3>(ana, "home")->y == 2 && world.get<EngineVector>(ana, "home")->z == 3);
    ck_assert_uint_eq(world.get(ana, "heat")->type, DEEM_FLOAT);

    ASSERT_STATUS(world.get<int>(ana, "heat"), DEEM_ERROR_TYPE);
    ASSERT_STATUS(world.get<bool>(ana, "ammo"), DEEM_ERROR_TYPE);
    ASSERT_STATUS(world.get<Entity>(ana, "motto"), DEEM_ERROR_TYPE);
    ASSERT_STATUS(world.set(ana, "armed", "yes"), DEEM_ERROR_TYPE);
}

TEST(a_temporary_string_may_be_passed_to_a_call) {
    deem::World world = *deem::World::create(
        load_text("tables: {items: {rows: [a_log_with_a_long_name]}}\n"
                  "variables: {stock: {type: int, per: items}}\n"
                  "actions: {take: {params: {item: items}, effects: stock(item) += 1}}\n"
                  "goals: {own: {params: {item: items}, conditions: stock(item) >= 3}}\n"
                  "agents: {worker: {actions: [take], goals: [own]}}"));
    auto log = [] { return std::string("a_log_with_a_long_name"); };
    Entity ana = *world.spawn({"worker"});
    MUST(world.set(ana, "stock", log(), 1));
    ck_assert_int_eq(*world.get<int>(ana, "stock", log()), 1);
    deem::Search search = *deem::Search::create(world);
    MUST(search.start(ana, "own", {log()}));
    ck_assert_uint_eq(*search.advance(), DEEM_PLAN_FOUND);
    ck_assert(search.plan()->steps().size() == 2 && search.plan()->steps()[0].name == "take");
    MUST(world.command(ana, "take", {log()}));
    const std::string kept = log();
    const std::vector<deem::Value> args = {kept};
    MUST(world.command(ana, "take", args));
}

TEST(names_and_entities_are_compared_and_hashed) {
    const Name calm = "calm";
    ck_assert(calm == "calm" && "calm" == calm && calm == std::string("calm") && calm != "angry");
    ck_assert(calm == deem_name_of("calm") && calm != Name() && Name() == 0);
    ck_assert(Entity(7) == Entity(7) && Entity(7) != Entity() && Entity() == DEEM_NONE);
    std::unordered_map<Entity, Name> moods = {{Entity(7), calm}, {Entity(8), "angry"}};
    std::unordered_map<Name, int> counts = {{"calm", 1}, {"angry", 2}};
    ck_assert_int_eq(counts.at(moods.at(Entity(8))), 2);
}

TEST(an_event_is_found_and_its_members_are_passed_on) {
    deem::World world = camp();
    Entity ana = *world.spawn({"puppet"}), rock = *world.spawn();
    MUST(world.command(ana, "greet", {rock, 2}));
    MUST(world.tick(0.25));
    decltype(world.events().begin()) found;
    found = std::find_if(world.events().begin(), world.events().end(),
                         [](const deem::Event &event) { return event.name == "greet"; });
    ck_assert(found->entity == ana && found->type == "puppet");
    deem::Event event = *found++;
    MUST(world.set(event.entity, "ally", event.target));
    ck_assert(*world.get<Entity>(ana, "ally") == rock);
    MUST(world.command(event.entity, event.name, {event.target, 1}));
}

TEST(keys_and_tables_are_typed_too) {
    deem::World world = camp();
    Entity ana = *world.spawn();
    ck_assert(world.keys(ana, "stock")->empty());
    MUST(world.set(ana, "stock", "axe", 2));
    ck_assert_int_eq(*world.get<int>(ana, "stock", Name("axe")), 2);
    ASSERT_TEXT(texts(*world.keys(ana, "stock")), "axe");
    ASSERT_STATUS(world.keys(ana, "ammo"), DEEM_ERROR_KEYED);

    deem::ModelView model = world.model();
    ASSERT_TEXT(texts(*model.rows("items")), "log axe");
    ASSERT_STATUS(model.rows("spells"), DEEM_ERROR_UNKNOWN_NAME);
    ck_assert_uint_eq(*model.find_row("items", "axe"), 1);
    ck_assert(*model.cell<float>("items", "log", "weight") == 4);
    ck_assert_int_eq(*model.cell<int>("recipes", "forge", "needs", "log"), 2);
    ASSERT_TEXT(texts(*model.cell_keys("recipes", "forge", "needs")), "log");
}

TEST(a_column_is_read_and_written_with_a_stride) {
    deem::World world = camp();
    const Entity both[] = {*world.spawn(), *world.spawn({nullptr, {1, 2, 3}})};
    struct Unit {
        int32_t is_armed;
        Vec3 position;
    } units[] = {{0, {}}, {1, {}}};
    MUST(world.write<bool>("armed", both, 2, &units[0].is_armed, sizeof(Unit)));
    MUST(world.read<Vec3>("position", both, 2, &units[0].position, sizeof(Unit)));
    ck_assert(!*world.get<bool>(both[0], "armed") && *world.get<bool>(both[1], "armed"));
    ck_assert(units[0].position.z == 0 && units[1].position.z == 3);
}

/* ---- Methods and handlers ---- */

static int twice(int number) noexcept {
    return 2 * number;
}

TEST(signatures_are_registered_as_written) {
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_method("twice", twice, {"Doubles."}));
    MUST(registry.add_method("all", [](const Call &, bool, double, Entity, const std::string &,
                                       Name, const Vec3 &) { return 1.0; }));
    MUST(registry.add_handler("play", [](Call, float &, std::string_view) {}));
    MUST(registry.add_polled_handler<Entity, int>("wave"));
    ASSERT_STATUS(registry.add_method("twice", twice), DEEM_ERROR_DUPLICATE);
    ASSERT_STATUS(registry.add_method(nullptr, twice), DEEM_ERROR_ARGUMENT);

    std::string declared = registry.format();
    for (const char *part : {"Doubles.", "[int]", "returns: int", "returns: float", "[string]",
                             "[bool, float, entity, string, string, vec3]", "[entity, int]"})
        ck_assert_msg(declared.find(part) != std::string::npos, "%s: %s", part, declared.c_str());
}

TEST(methods_take_arguments_and_give_results) {
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_method("twice", twice));
    MUST(registry.add_method("shout", [](const std::string &text, Name mood) {
        return text + (mood == Name("calm") ? ", said calmly and at some length" : "!");
    }));
    MUST(registry.add_method("echo", [](const std::string &text) { return text.c_str(); }));
    MUST(registry.add_method("above", [](const Call &call, Entity entity) {
        return EngineVector{call.get<Vec3>(entity, "position")->x, 1, 0};
    }));
    MUST(registry.add_method("me", [](const Call &call) { return call.agent; }));
    deem::World world = world_doing("effects: [heat = twice(21), 'motto = echo(shout(\"hi\", "
                                    "mood))', home = above(well), ally = me()]",
                                    registry);
    ck_assert_uint_eq(run_action(world), DEEM_REASON_SUCCEEDED);
    Entity ana = world.find("ana");
    ck_assert(*world.get<float>(ana, "heat") == 42 && *world.get<Entity>(ana, "ally") == ana);
    ASSERT_TEXT(*world.get<const char *>(ana, "motto"), "hi, said calmly and at some length");
    ck_assert(world.get<Vec3>(ana, "home")->x == 4);
}

TEST(batches_answer_alone_or_beside_a_method) {
    deem::Registry registry = *deem::Registry::create();
    auto seven = [](const deem_batch &batch, float *all) { std::fill_n(all, batch.count, 7.0F); };
    MUST(registry.add_method(
        "seven", [] { return 7.0F; }, {}, seven));
    MUST((registry.add_batch_method<bool, int>("odd", [](const deem_batch &batch, int32_t *all) {
        for (uint32_t i = 0; i < batch.count; i++) all[i] = batch.args[i].integer % 2;
    })));
    deem::World world =
        world_doing("requires: odd(3) and not odd(4), effects: heat = seven()", registry);
    ck_assert_uint_eq(run_action(world), DEEM_REASON_SUCCEEDED);
    ck_assert(*world.get<float>(world.find("ana"), "heat") == 7);
}

TEST(a_method_and_a_heuristic_see_imagined_values) {
    deem::Registry registry = *deem::Registry::create();
    auto logs = [](const Call &call) {
        bool has_any = !call.keys(call.agent, "stock")->empty();
        return has_any ? *call.get<int>(call.agent, "stock", "log") : 0;
    };
    MUST(registry.add_method("logs", logs, {nullptr, {"stock"}}));
    Name asked;
    MUST(registry.add_heuristic("left", [&](const Call &call, Name goal) {
        asked = goal;
        return 3 - logs(call);
    }));
    deem::World world = *deem::World::create(
        load_text("tables: {items: {rows: [log]}}\nvariables: {stock: {type: int, per: items}}\n"
                  "actions: {chop: {effects: stock(log) += 1}}\n"
                  "goals: {gather: {conditions: logs() >= 3}}\n"
                  "agents: {worker: {actions: [chop], goals: [gather]}}",
                  registry));
    deem::Search search = *deem::Search::create(world);
    deem::SearchOptions options;
    options.heuristic = "left";
    MUST(search.start(*world.spawn({"worker"}), "gather", {}, options));
    ck_assert_uint_eq(*search.advance(), DEEM_PLAN_FOUND);
    ASSERT_TEXT(texts(search.plan()->steps()), "chop chop chop");
    ck_assert(asked == Name("gather"));
}

struct Burst {
    int left = 3;
    double elapsed;
};

TEST(a_handler_has_new_state_for_each_call_which_is_saved) {
    std::string shots;
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_handler("fire", [&](Burst &burst, const char *gun) {
        shots += gun + std::to_string(burst.left);
        return --burst.left ? DEEM_RUNNING : DEEM_SUCCEEDED;
    }));
    deem::World world = world_doing("do: [call: fire(\"a\"), call: fire(\"b\")]", registry);
    MUST(world.tick(0.25));
    deem::Bytes saved = *world.save();
    ck_assert_uint_eq(run_action(world), DEEM_REASON_SUCCEEDED);
    ASSERT_TEXT(shots, "a3a2a1b3b2b1");
    shots.clear();
    MUST(world.restore(saved));
    ck_assert_uint_eq(run_action(world), DEEM_REASON_SUCCEEDED);
    ASSERT_TEXT(shots, "a2a1b3b2b1");
}

TEST(start_update_and_stop_share_the_state) {
    std::string story;
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_handler(
        "fire",
        [](Burst &burst, int rounds) {
            burst.left = rounds;
            return DEEM_RUNNING;
        },
        [](const Call &call, Burst &burst) -> deem_progress {
            burst.elapsed += call.dt;
            MUST(call.world().set(call.agent, "heat", burst.elapsed));
            return DEEM_RUNNING;
        },
        [&](Burst &burst, deem_reason why) {
            story = std::to_string(burst.left) + " " + deem_reason_text(why);
        }));
    deem::World world = world_doing("do: {call: fire(5)}", registry);
    for (int tick = 0; tick < 3; tick++) MUST(world.tick(0.25));
    ck_assert(*world.get<float>(world.find("ana"), "heat") == 0.5F);
    MUST(world.interrupt(world.find("ana")));
    ASSERT_TEXT(story, "5 interrupted");
}

TEST(a_handler_may_return_a_bool_or_nothing) {
    int stops = 0;
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_handler("attempt", [](bool works) { return works; }));
    MUST(registry.add_handler(
        "beep", [] {}, nullptr, [&] { stops++; }));
    deem::World world = world_doing("do: [call: attempt(true), call: beep()]", registry);
    ck_assert_uint_eq(run_action(world), DEEM_REASON_SUCCEEDED);
    world = world_doing("do: [call: attempt(false), call: beep()]", registry);
    ck_assert_uint_eq(run_action(world), DEEM_REASON_FAILED);
    ck_assert_int_eq(stops, 1);
}

TEST(a_polled_handler_is_an_event_with_arguments) {
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_polled_handler<Entity, int>("wave"));
    deem::World world = world_doing("do: {call: 'wave(well, 2)'}", registry);
    MUST(world.tick(0.25));
    auto events = world.events();
    deem::Event call = *std::find_if(events.begin(), events.end(), [](const deem::Event &event) {
        return event.kind == DEEM_EVENT_CALL;
    });
    ck_assert(*call.arguments()[0].as<Entity>() == world.find("well"));
    ck_assert_int_eq(*call.arguments()[1].as<int>(), 2);
    ck_assert(call.name == "wave" && call.action == "act");
    MUST(world.complete(call.ticket, DEEM_FAILED));
    ck_assert_uint_eq(run_action(world), DEEM_REASON_FAILED);
}

/* A model whose registry is gone. Its handler, which can only be moved, counts its stops. */
static deem::Model counting(const std::shared_ptr<int> &stops, const char *steps) {
    auto one = std::make_unique<int>(1);
    deem::Registry registry = *deem::Registry::create();
    MUST(registry.add_handler(
        "hold", nullptr, [] { return DEEM_RUNNING; },
        [stops, step = std::move(one)]() mutable { *stops += *step; }));
    return load_text(doing(steps), registry);
}

TEST(captures_last_as_long_as_a_model_that_bound_them) {
    auto first = std::make_shared<int>(), second = std::make_shared<int>();
    auto third = std::make_shared<int>();
    deem::World world = *deem::World::create(counting(first, "do: {call: hold()}"));
    MUST(world.tick(0.25));
    MUST(world.reload(counting(second, "do: [call: hold(), wait: 1]")));
    ck_assert_int_eq(*first, 1);
    ASSERT_TEXT(world.changes()[0].name, "act");
    ck_assert_int_eq(second.use_count(), 2);

    MUST(world.reload(counting(third, "do: [call: hold(), wait: 2]")));
    ck_assert_int_eq(second.use_count(), 1);
    ASSERT_STATUS(world.reload({}), DEEM_ERROR_ARGUMENT);
    MUST(world.spawn({"doer"}));
    MUST(world.tick(0.25));
    world = deem::World();
    ck_assert_int_ge(*third, 1);
    ck_assert(first.use_count() == 1 && third.use_count() == 1);
}

TEST(a_plugin_fills_a_registry_that_it_does_not_own) {
    deem::Registry host = *deem::Registry::create();
    ASSERT_OK(deem::Registry::fill_plugin(host.handle(), [](deem::Registry &registry) {
        return registry.add_method("six",
                                   [six = std::string("sixsix")] { return int(six.size()); });
    }));
    deem::World world = world_doing("effects: heat = six()", host);
    run_action(world);
    ck_assert(*world.get<float>(world.find("ana"), "heat") == 6);
}

/* ---- Loading ---- */

TEST(a_failed_load_leaves_its_findings) {
    deem::Project project = deem::Project::of({{"bad.yaml", "\nagnets: {}"}});
    ASSERT_STATUS(project.load({}), DEEM_ERROR_DEFINITIONS);
    ASSERT_STATUS(project.pack({}), DEEM_ERROR_DEFINITIONS);
    auto findings = project.diagnostics().findings();
    ck_assert_uint_eq(findings.size(), 1);
    ck_assert(findings[0].line == 2 && !strcmp(findings[0].file, "bad.yaml"));
    std::string printed = project.diagnostics().format();
    ck_assert(printed.find("agnets: {}") != std::string::npos && printed.back() == '\n');
    ASSERT_STATUS(deem::Project("nowhere").load({}), DEEM_ERROR_FILE);
    ASSERT_STATUS(deem::Project::of({}).load({}), DEEM_ERROR_ARGUMENT);
}

TEST(a_packed_project_loads_from_memory) {
    deem::Bytes whole = *deem::Project(CAMP).pack({});
    deem::Bytes stripped = *deem::Project(CAMP).pack({}, DEEM_PACK_STRIP);
    ck_assert_uint_lt(stripped.size(), whole.size());
    deem::Model model = load(deem::Project::of({{"camp.deem", stripped}}));
    ASSERT_TEXT(texts(*model.rows("items")), "log axe");
}

TEST(a_project_outlasts_what_its_sources_were_made_from) {
    auto table = [](const std::string &name) { return "tables: {" + name + ": {rows: [log]}}"; };
    auto make = [&] {
        const std::string b = table("b"), c = table("c"), d = table("d") + "cut off";
        return deem::Project::of({{std::string("a_long_name_for_a_file.yaml"), table("a")},
                                  {"b.yaml", deem::Bytes(b.begin(), b.end())},
                                  {"c.yaml", std::vector<uint8_t>(c.begin(), c.end())},
                                  {"d.yaml", d.data(), c.size()}});
    };
    deem::Model model = load(make());
    for (const char *name : {"a", "b", "c", "d"}) ASSERT_TEXT(texts(*model.rows(name)), "log");
}

TEST(a_project_is_read_from_the_games_storage) {
    deem::Project project("ai");
    project.flags = DEEM_LOAD_ALLOW_UNBOUND;
    project.files.list = [](const char *) { return std::vector<std::string>{"ai/a.yaml"}; };
    ASSERT_STATUS(project.load({}), DEEM_ERROR_ARGUMENT);
    project.files.read = [](const char *) { return std::nullopt; };
    ck_assert(!project.load({}));
    project.files.read = [](const char *) {
        return "handlers: {h: {}}\n" + doing("do: {call: h()}");
    };
    deem::Model model = load(std::move(project));
    ck_assert(!model.definition(DEEM_DEFINITION_HANDLER, "h")->is_bound);
}

TEST(the_log_and_the_allocator_serve_a_world_that_outlives_the_registry) {
    std::string logged;
    size_t held = 0;
    deem::RegistryOptions options;
    options.log = [&](deem_severity, const char *message) { logged += message; };
    options.allocate_user = &held;
    options.allocate = [](void *user, void *block, size_t from, size_t to) noexcept -> void * {
        *static_cast<size_t *>(user) += to - from;
        return to ? std::realloc(block, to) : (std::free(block), nullptr);
    };
    deem::World world = world_doing("do: {wait: 1}", *deem::Registry::create(options));
    MUST(world.reload(load_text(doing("do: {wait: 2}"))));
    MUST(world.reload(load_text("entities: {well: {}}")));
    ck_assert_msg(logged.find("doer") != std::string::npos, "%s", logged.c_str());
    ck_assert_uint_gt(held, 0);
    world = deem::World();
    ck_assert_uint_eq(held, 0);
}

/* ---- Looking inside ---- */

TEST(a_model_tells_what_is_in_it) {
    deem::Model model = load(deem::Project(CAMP));
    ASSERT_TEXT(texts(model.definitions(DEEM_DEFINITION_GOAL)), "gather arm");
    ASSERT_TEXT(texts(*model.definitions_of("worker", DEEM_DEFINITION_ACTION)), "idle chop");
    ASSERT_TEXT(texts(model.definition(DEEM_DEFINITION_ACTION, "greet")->parameters()),
                "whom times");
    ASSERT_TEXT(texts(model.definition(DEEM_DEFINITION_TABLE, "items")->columns()), "weight");
    ASSERT_TEXT(texts(model.variable("mood")->enum_values()), "calm angry");
    ck_assert(model.variable("ammo")->max == 9 && model.variable("ammo")->enum_values().empty());
    ck_assert(texts(model.variables()).find("motto") != std::string::npos);
    ck_assert(model.variable("stock")->name == "stock" &&
              model.variable("stock")->key_table == "items");
    ck_assert_int_eq(*model.variable("ammo")->initial.as<int>(), 3);
    ck_assert(model.definitions(DEEM_DEFINITION_GOAL)[1].name == "arm");
    ASSERT_STATUS(model.variable("gold"), DEEM_ERROR_UNKNOWN_NAME);
    ASSERT_STATUS(model.definition(DEEM_DEFINITION_AGENT, "idle"), DEEM_ERROR_UNKNOWN_NAME);
    ASSERT_STATUS(model.definitions_of("idle", DEEM_DEFINITION_GOAL), DEEM_ERROR_UNKNOWN_NAME);
}

TEST(an_agent_tells_its_scores_its_plan_and_its_senses) {
    deem::World world = camp();
    MUST(world.start_scenario("raid"));
    Entity ana = *world.spawn({"worker"});
    deem::Decision decision = *world.decide(ana);
    ASSERT_TEXT(decision.pick()->text, "gather");
    ASSERT_TEXT(texts(decision.options()), "idle gather arm");
    ck_assert(decision.options()[0].considerations()[0].input == 3);
    deem::Decision blank = *world.decide(*world.spawn({"puppet"}));
    ck_assert(!blank.pick());
    ASSERT_STATUS(world.decide(world.find("orc")), DEEM_ERROR_NOT_AGENT);

    MUST(world.sense(ana, "hearing", world.find("orc")));
    MUST(world.wake(ana));
    MUST(world.tick(0.25));
    std::string planned;
    for (const deem::Event &event : world.events()) planned += texts(event.steps());
    ASSERT_TEXT(planned, "chop chop");
    ASSERT_TEXT(world.activity(ana)->action_text, "chop");
    deem::Inspection mind = *world.inspect(ana);
    ASSERT_TEXT(texts(mind.frames()), "gather chop");
    ASSERT_TEXT(texts(mind.frames()[0].steps()), "chop chop");
    ck_assert(decision.pick()->name == "gather" && mind.frames()[1].name == "chop");
    ck_assert(world.activity(ana)->goal == "gather" && world.info(ana)->type == "worker");
    ck_assert(mind.percepts()[0].sensor == "hearing");
    ck_assert(mind.percepts()[0].entity == world.find("orc"));
    ck_assert(*world.sample_map("threat", {3, 0, 0}) > *world.sample_map("threat", {-3, 0, 0}));
}

TEST(a_search_says_why_there_is_no_plan) {
    deem::World world = camp();
    deem::Search search = *deem::Search::create(world);
    MUST(search.start(*world.spawn({"worker"}), "arm"));
    ck_assert_uint_eq(*search.advance(), DEEM_PLAN_IMPOSSIBLE);
    ck_assert(texts(search.plan()->why()).find("armed") != std::string::npos);
    MUST(search.cancel());
    ck_assert_uint_eq(search.plan()->outcome, DEEM_PLAN_IDLE);
}

/* ---- Running a world ---- */

TEST(entities_are_made_found_directed_and_removed) {
    deem::World world = camp();
    Entity ana = *world.spawn({"puppet", {1, 0, 2}, "ana", {"hero"}, 77});
    Entity rock = *world.spawn();
    MUST(world.set_tag(rock, "hero"));
    MUST(world.set_id(rock, 78));
    ck_assert(world.list("hero") == (std::vector<Entity>{ana, rock}));
    ck_assert(*world.id(ana) == 77 && *world.id(rock) == 78);
    ASSERT_TEXT(world.label(ana), "ana");
    ASSERT_TEXT(world.info(ana)->tags()[0], "hero");

    MUST(world.command(ana, "greet", {rock, 2}));
    MUST(world.tick(0.25));
    ck_assert(world.activity(ana)->target == rock && world.time() == 0.25);
    MUST(world.set_paused(ana));
    ck_assert(world.activity(ana)->is_paused);
    MUST(world.set_paused(ana, false));
    MUST(world.set_agent_type(ana, "worker"));
    MUST(world.set_profile(ana, "lazy"));
    MUST(world.tick(0.25));
    ASSERT_TEXT(world.info(ana)->type_text, "worker");
    ASSERT_TEXT(*world.get<const char *>(ana, "profile"), "lazy");
    ASSERT_STATUS(world.set_detail(ana, 2), DEEM_ERROR_ARGUMENT);
    ASSERT_STATUS(world.set_level("moon"), DEEM_ERROR_UNKNOWN_NAME);
    MUST(world.despawn(rock));
    ck_assert(world.has(ana) && !world.has(rock));
}

TEST(worlds_and_agents_are_saved_and_files_are_watched) {
    scratch_folder_enter();
    deem::World world = camp(), other = camp();
    Entity ana = *world.spawn({"worker", {}, "ana"});
    MUST(world.tick(0.25));
    ASSERT_TEXT(other.label(*other.restore_agent(*world.save_agent(ana))), "ana");
    MUST(world.save_file("saved"));
    MUST(other.restore_file("saved"));
    ck_assert_uint_eq(other.hash(), world.hash());

    deem::Watcher watcher = *deem::Watcher::create("ai");
    ck_assert(!*watcher.poll(1));
    put_file("ai/new.yaml", "constants: {a: 1}");
    int changes = 0;
    for (int second = 0; second < 5; second++) changes += *watcher.poll(1);
    ck_assert_int_eq(changes, 1);
    scratch_folder_leave();
}

TEST(navigation_is_given_as_lambdas) {
    std::string calls;
    Entity mover, seen;
    auto note = [&](const char *name) {
        if (calls.find(name) == std::string::npos) calls += std::string(name) + " ";
    };
    deem::WorldOptions options;
    options.navigation.visible = [&](const deem::Span &span) {
        return note("visible"), seen = span.target, true;
    };
    options.navigation.path_length = [](const deem_span &span) { return 10 * span.to[0]; };
    options.navigation.can_stand = [](Entity, Vec3 &point) { return point.y = 5, point.x > 0; };
    options.navigation.place = [](Entity, Vec3 &point) { point = {7, 0, 7}; };
    options.navigation.cancel = [&](Entity) { note("cancel"); };
    options.navigation.move = [&](deem::Move &move) {
        mover = move.agent;
        Vec3(move.destination).copy_to(move.position);
        return DEEM_RUNNING;
    };
    deem::World world = world_doing(
        "params: {spot: {around: self, radius: 2, spacing: 2}}, do: {wander: 3}, requires: "
        "['visible(self, well)', 'path_length(self, well) == 40', spot.y == 5]",
        {}, options);
    options = {};
    MUST(world.tick(0.25));
    ck_assert(world.get<Vec3>(world.find("ana"), "position")->z == 7);
    MUST(world.interrupt(world.find("ana")));
    ASSERT_TEXT(calls, "visible cancel ");
    ck_assert(mover == world.find("ana") && seen == world.find("well"));
}

TEST(jobs_zones_and_costs_reach_the_game) {
    int queued = 0, finished = 0, zones = 0, open = 0;
    deem::WorldOptions options;
    options.threads = 2;
    options.jobs.enqueue = [&](deem_job_fn *run, void *job) { return run(job), queued++, job; };
    options.jobs.finish = [&](void *) { finished++; };
    deem::World world = *deem::World::create(load(deem::Project(CAMP)), options);
    for (int i = 0; i < 1000; i++) MUST(world.spawn({"worker"}));
    MUST(world.set_timing());
    MUST(world.set_profiler({[&](const char *, const char *) { return zones++, open++, &open; },
                             [](void *token) { --*static_cast<int *>(token); }}));
    MUST(world.tick(0.25));
    ck_assert(queued > 0 && queued == finished && zones > 0 && open == 0);
    MUST(world.set_profiler({}));
    MUST(world.tick(0.25));
    ck_assert(world.stats()->agents == 1000 && world.timings()[0].count == 2);
    ck_assert_uint_gt(world.measure_memory()->front().bytes, 0);
}

TEST(a_recorder_streams_saves_and_tells_of_a_failure) {
    deem::World world = camp();
    size_t streamed = 0;
    bool has_room = true;
    deem::RecorderOptions options;
    options.write = [&](const void *, size_t length) { return streamed += length, has_room; };
    deem::Recorder recorder = *deem::Recorder::create(world, options);
    MUST(recorder.choose(*world.spawn({"worker"})));
    MUST(recorder.choose_name("puppet"));
    MUST(world.tick(0.25));
    ck_assert(streamed > 0 && !recorder.save()->empty());
    has_room = false;
    MUST(world.tick(1));
    ASSERT_STATUS(recorder.close(), DEEM_ERROR_FILE);
    ck_assert(!recorder);
}

#ifdef HAS_STUDIO
TEST(a_world_keeps_the_captures_of_a_studio_that_may_have_reloaded_it) {
    deem::World world = camp();
    auto captured = std::make_shared<int>();
    {
        deem::Registry registry = *deem::Registry::create();
        MUST(registry.add_method("m", [captured] { return *captured; }));
        deem::Studio studio = *deem::Studio::create(registry);
        ck_assert(!strncmp(studio.address(), "http://", 7) && studio.pace(0.25) == 0.25);
        MUST(studio.poll(world));
    }
    ck_assert_int_eq(captured.use_count(), 2);
}
#endif

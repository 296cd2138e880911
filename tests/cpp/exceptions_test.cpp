/* An exception ends the callback that threw it, and nothing else. */
#include <stdexcept>

#include "cpp/support.hpp"

static deem::Registry logging_to(std::string &logged) {
    deem::RegistryOptions options;
    options.log = [&](deem_severity severity, const char *message) {
        if (severity == DEEM_SEVERITY_ERROR) logged += std::string(message) + "\n";
        throw std::runtime_error("even the log");
    };
    return *deem::Registry::create(options);
}

TEST(a_method_that_throws_gives_zero) {
    std::string logged;
    deem::Registry registry = logging_to(logged);
    MUST(registry.add_method("one", []() -> int { throw std::runtime_error("no %s"); }));
    MUST(registry.add_method("word", []() -> std::string { throw 1; }));
    MUST(registry.add_batch_method<float>("many", [](const deem_batch &, float *) { throw 1; }));
    deem::World world =
        world_doing("effects: [heat = 5 + one() + many(), motto = word()]", registry);
    ck_assert_uint_eq(run_action(world), DEEM_REASON_SUCCEEDED);
    ck_assert(*world.get<float>(world.find("ana"), "heat") == 5);
    ASSERT_TEXT(logged,
                "`one` threw: no %s\n`many` threw: an exception\n`word` threw: an exception\n");
}

TEST(a_handler_that_throws_fails_and_is_stopped) {
    std::string logged;
    deem::Registry registry = logging_to(logged);
    MUST(registry.add_handler(
        "fire", nullptr, [] { throw std::runtime_error("jammed"); },
        [](deem_reason why) { throw std::runtime_error(deem_reason_text(why)); }));
    deem::World world = world_doing("do: {call: fire()}", registry);
    ck_assert_uint_eq(run_action(world), DEEM_REASON_FAILED);
    ASSERT_TEXT(logged, "`fire` threw: jammed\n`fire` threw: failed\n");
    MUST(world.tick(0.25));
}

TEST(a_move_that_throws_fails) {
    std::string logged;
    deem::WorldOptions options;
    options.navigation.move = [](deem_move &) -> deem_progress { throw 1; };
    deem::World world = world_doing("do: {move_to: well}", logging_to(logged), options);
    MUST(world.set_profiler(
        {[](const char *, const char *) -> void * { throw 1; }, [](void *) { throw 1; }}));
    ck_assert_uint_eq(run_action(world), DEEM_REASON_FAILED);
    for (const char *name : {"`move`", "`begin`", "`end`"})
        ck_assert_msg(logged.find(name) != std::string::npos, "%s", name);
}

TEST(storage_a_plugin_and_a_stream_that_throw_give_a_status) {
    std::string logged;
    deem::Registry registry = logging_to(logged);
    deem::Project project("ai");
    project.files.list = [](const char *) -> std::nullopt_t { throw std::runtime_error("gone"); };
    project.files.read = [](const char *) { return ""; };
    ASSERT_STATUS(project.load(registry), DEEM_ERROR_FILE);
    ASSERT_TEXT(logged, "`list` threw: gone\n");

    auto fill = [](deem::Registry &) -> deem::Result<> { throw 1; };
    ck_assert_int_eq(deem::Registry::fill_plugin(registry.handle(), fill), DEEM_ERROR_REFUSED);

    deem::World world = camp();
    bool is_full = false;
    deem::RecorderOptions options;
    options.write = [&](const void *, size_t) { return is_full ? throw 1 : true; };
    deem::Recorder recorder = *deem::Recorder::create(world, options);
    is_full = true;
    MUST(world.start_scenario("raid"));
    MUST(world.tick(1));
    ASSERT_STATUS(recorder.close(), DEEM_ERROR_FILE);
}

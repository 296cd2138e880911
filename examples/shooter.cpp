/* The smallest game in C++: it gives defs/shooter one method and one handler, and follows it. */
#include <cstdio>

#include <deem/deem.hpp>

struct Shot {
    double aiming = 0.25; /* seconds left */
};

static deem::Registry make_registry(float wall) {
    deem::Registry registry = *deem::Registry::create();
    registry.add_method("line_of_sight", [wall](const deem::Call &call) {
        deem::Vec3 from = *call.get<deem::Vec3>(call.agent, "position");
        deem::Vec3 to = call.get<deem::Vec3>(call.target, "position").value_or(from);
        return (from.z < wall) == (to.z < wall);
    });
    registry.add_handler("fire", [](const deem::Call &call, Shot &shot) {
        shot.aiming -= call.dt;
        if (shot.aiming > 0) return DEEM_RUNNING;
        std::printf("bang! %s is hit\n", call.world().label(call.target).c_str());
        return DEEM_SUCCEEDED;
    });
    return registry;
}

int main(int argc, char **argv) {
    deem::Project project(argc > 1 ? argv[1] : "defs/shooter");
    deem::Result<deem::Model> model = project.load(make_registry(10));
    (void)std::fputs(project.diagnostics().format().c_str(), stderr);
    if (!model) return 1;

    deem::World world = *deem::World::create(*model);
    deem::Entity sam = *world.spawn({"shooter"});
    deem::Entity orc = *world.spawn({nullptr, {15, 0, 0}, "orc", {"enemy"}});
    world.set(orc, "health", 1);

    for (int frame = 1; frame <= 130; frame++) {
        world.tick(1.0 / 60);
        for (const deem::Event &event : world.events())
            if (event.kind == DEEM_EVENT_START) std::printf("sam starts to %s\n", event.text);
        if (frame % 30 == 0)
            std::printf("sam is at x = %.1f\n", world.get<deem::Vec3>(sam, "position")->x);
    }
}

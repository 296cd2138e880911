using Deem;
using static Stage;

static class LevelTests
{
    const string Yard = @"
up: z
variables: {far: float, sees: bool, at: vec3}
levels: {yard: {size: [30, 20], walls: {from: [2, -10], to: [2, 10]}}}
entities: {well: {position: [4, 0]}}
actions:
  look:
    params: {spot: {around: self, radius: 1, spacing: 1}}
    effects:
      - far = min(path_length(self, well), 99)
      - sees = visible(self, well)
      - at = spot
agents: {a: {actions: look}}";

    public static void TheGameAnswersForSightAndWays()
    {
        Entity target = default(Entity);
        var options = new WorldOptions
        {
            Visible = query => query.To.X < 0,
            PathLength = query => (target = query.Target) == query.Agent ? 0 : 3 * (query.To.X - query.From.X),
            Stand = (agent, point) => point.Y > 0.5f ? new Vec3(point.X, point.Y, 5) : (Vec3?)null,
        };
        using (World world = WorldOf(Yard, null, options))
        {
            Entity agent = world.Spawn("a");
            world.Run(1);
            Assert.Equal(world.Find("well"), target);
            Assert.Equal(12f, world.Get(agent, "far").AsFloat);
            Assert.Equal(false, world.Get(agent, "sees").AsBool);
            Assert.Equal(new Vec3(0, 1, 5), world.Get(agent, "at").AsVec3);
            Assert.Throws<DeemException>(() => world.SetLevel("yard"), "deem-navigation");
        }
    }

    public static void ARegistryWithLevelsHasWalls()
    {
        using (Registry registry = Registry.WithLevels())
        using (Model model = ModelOf(Yard, registry))
        using (var world = new World(model))
        {
            world.SetLevel("yard");
            Entity agent = world.Spawn("a");
            world.Run(1);
            Assert.Equal(99f, world.Get(agent, "far").AsFloat);
        }
    }
}

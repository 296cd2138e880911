using Deem.Hosting;

namespace Deem
{
    /// <summary>Leads from a call to the objects in the scene.</summary>
    public static class CallObjects
    {
        /// <summary>The object of an entity, such as <c>call.Target</c>; null if it has none.</summary>
        public static DeemEntity ObjectOf(this Call call, Entity entity) =>
            Session.Of(call.World)?.Roster.ComponentOf(entity);
    }
}

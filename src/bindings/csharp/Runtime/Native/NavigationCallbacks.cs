using System;

namespace Deem.Native
{
    /// <summary>What C calls for the path-finding in <see cref="WorldOptions"/>.</summary>
    static unsafe class NavigationCallbacks
    {
        static readonly IntPtr move = Pointers.To<deem_navigation_move_fn>(OnMove);
        static readonly IntPtr cancel = Pointers.To<deem_navigation_cancel_fn>(OnCancel);
        static readonly IntPtr place = Pointers.To<deem_navigation_place_fn>(OnPlace);

        public static deem_navigation For(World world, WorldOptions options) => new deem_navigation
        {
            size = (uint)sizeof(deem_navigation),
            move = options.Move == null ? IntPtr.Zero : move,
            cancel = options.CancelMove == null ? IntPtr.Zero : cancel,
            place = options.PlaceWander == null ? IntPtr.Zero : place,
            user = world.Keep(options),
        };

        [MonoPInvokeCallback(typeof(deem_navigation_move_fn))]
        static Progress OnMove(void* user, deem_move* step)
        {
            try
            {
                return Anchor.TargetOf<WorldOptions>(user).Move(new Move(step));
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return Progress.Failed;
            }
        }

        [MonoPInvokeCallback(typeof(deem_navigation_cancel_fn))]
        static void OnCancel(void* user, ulong agent)
        {
            try
            {
                Anchor.TargetOf<WorldOptions>(user).CancelMove(new Entity(agent));
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
            }
        }

        [MonoPInvokeCallback(typeof(deem_navigation_place_fn))]
        static void OnPlace(void* user, ulong agent, Vec3* point)
        {
            try
            {
                *point = Anchor.TargetOf<WorldOptions>(user).PlaceWander(new Entity(agent), *point);
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
            }
        }
    }
}

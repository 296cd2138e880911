using System;

namespace Deem.Native
{
    /// <summary>What C calls for the path-finding in <see cref="WorldOptions"/>.</summary>
    static unsafe class NavigationCallbacks
    {
        static readonly IntPtr move = Pointers.To<deem_navigation_move_fn>(OnMove);
        static readonly IntPtr cancel = Pointers.To<deem_navigation_cancel_fn>(OnCancel);
        static readonly IntPtr place = Pointers.To<deem_navigation_place_fn>(OnPlace);
        static readonly IntPtr visible = Pointers.To<deem_navigation_visible_fn>(OnVisible);
        static readonly IntPtr pathLength = Pointers.To<deem_navigation_path_length_fn>(OnPathLength);
        static readonly IntPtr canStand = Pointers.To<deem_navigation_can_stand_fn>(OnCanStand);

        public static deem_navigation For(World world, WorldOptions options) => new deem_navigation
        {
            size = (uint)sizeof(deem_navigation),
            move = options.Move == null ? IntPtr.Zero : move,
            cancel = options.CancelMove == null ? IntPtr.Zero : cancel,
            place = options.PlaceWander == null ? IntPtr.Zero : place,
            user = world.Keep(options),
            visible = options.Visible == null ? IntPtr.Zero : visible,
            path_length = options.PathLength == null ? IntPtr.Zero : pathLength,
            can_stand = options.Stand == null ? IntPtr.Zero : canStand,
            flags = options.IsNavigationThreadSafe ? (ulong)NavigationFlags.ThreadSafe : 0,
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

        [MonoPInvokeCallback(typeof(deem_navigation_visible_fn))]
        static uint OnVisible(void* user, deem_span* span)
        {
            try
            {
                return Anchor.TargetOf<WorldOptions>(user).Visible(new SpaceQuery(*span)) ? 1u : 0u;
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(deem_navigation_path_length_fn))]
        static float OnPathLength(void* user, deem_span* span)
        {
            try
            {
                return Anchor.TargetOf<WorldOptions>(user).PathLength(new SpaceQuery(*span));
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return float.PositiveInfinity;
            }
        }

        [MonoPInvokeCallback(typeof(deem_navigation_can_stand_fn))]
        static uint OnCanStand(void* user, ulong agent, Vec3* point)
        {
            try
            {
                Vec3? ground = Anchor.TargetOf<WorldOptions>(user).Stand(new Entity(agent), *point);
                *point = ground ?? *point;
                return ground.HasValue ? 1u : 0u;
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return 0;
            }
        }
    }
}

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Deem.Hosting
{
    /// <summary>Gives objects the ids by which they find their saved entities. An id is a hash of the
    /// scene and the path, so it is the same in each run, and a number for objects that share those.</summary>
    sealed class Ids
    {
        const ulong Numbers = (1 << 20) - 1;

        readonly HashSet<ulong> taken = new HashSet<ulong>();
        readonly Dictionary<ulong, ulong> lowestFree = new Dictionary<ulong, ulong>();

        /// <summary>The id that the object has had, if that is free, or else a new one.</summary>
        public ulong Choose(DeemEntity component)
        {
            if (component.Id != 0 && !taken.Contains(component.Id)) return component.Id;
            ulong first = (new Name(PathOf(component.transform)).Handle & ~Numbers) + 1;
            ulong id = lowestFree.TryGetValue(first, out ulong lowest) ? lowest : first;
            while (taken.Contains(id)) id++;
            return lowestFree[first] = id;
        }

        public void Take(ulong id) => taken.Add(id);

        public void Release(ulong id)
        {
            taken.Remove(id);
            ulong first = (id & ~Numbers) + 1;
            if (lowestFree.TryGetValue(first, out ulong lowest)) lowestFree[first] = Math.Min(lowest, id);
        }

        static string PathOf(Transform transform) =>
            (transform.parent != null ? PathOf(transform.parent) : transform.gameObject.scene.name)
            + "/" + transform.name;
    }
}

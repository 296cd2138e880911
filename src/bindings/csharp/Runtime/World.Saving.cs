using System;
using System.IO;
using System.Runtime.InteropServices;
using Deem.Native;

namespace Deem
{
    // Snapshots: a whole world, or one agent, as bytes that every later release can read.
    public sealed unsafe partial class World
    {
        /// <summary>Saves the world between two ticks, without its unread events.</summary>
        public byte[] Save()
        {
            var stream = new MemoryStream();
            Save(stream);
            return stream.ToArray();
        }

        /// <summary>Saves the world to a stream.</summary>
        public void Save(Stream stream)
        {
            using (var anchor = new Anchor(Required(stream, nameof(stream))))
            using (Visit visit = Enter())
            {
                visit.Check(Api.deem_world_save(Handle, StorageCallbacks.Write, anchor.User));
            }
        }

        /// <summary>Replaces all that is in the world with a snapshot. Under the same definitions it
        /// goes on bit for bit; under others it follows the rules of a reload.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            using (Visit visit = Enter())
            {
                fixed (byte* bytes = &MemoryMarshal.GetReference(snapshot))
                {
                    visit.Check(Api.deem_world_restore(Handle, bytes, (UIntPtr)snapshot.Length));
                }
            }
        }

        /// <summary>Saves the world to a file, which is replaced whole or not at all.</summary>
        public void SaveFile(string path)
        {
            using (Scratch scratch = Scratch.Open())
            using (Visit visit = Enter())
            {
                visit.Check(Api.deem_world_save_file(Handle, scratch.Text(Required(path, nameof(path)))));
            }
        }

        /// <summary>Restores the world from a file.</summary>
        public void RestoreFile(string path)
        {
            using (Scratch scratch = Scratch.Open())
            using (Visit visit = Enter())
            {
                visit.Check(Api.deem_world_restore_file(Handle, scratch.Text(Required(path, nameof(path)))));
            }
        }

        /// <summary>Saves one agent: its variables, senses, cooldowns and what it is doing.</summary>
        public byte[] SaveAgent(Entity agent)
        {
            var stream = new MemoryStream();
            using (var anchor = new Anchor(stream))
            using (Visit visit = Enter())
            {
                visit.Check(Api.deem_world_save_agent(Handle, agent.Handle, StorageCallbacks.Write, anchor.User));
            }
            return stream.ToArray();
        }

        /// <summary>Adds a saved agent as a new entity. The entities that it referred to are found by
        /// name, or else by the game's id; the others read as none.</summary>
        public Entity RestoreAgent(ReadOnlySpan<byte> snapshot)
        {
            using (Visit visit = Enter())
            {
                fixed (byte* bytes = &MemoryMarshal.GetReference(snapshot))
                {
                    ulong agent;
                    visit.Check(Api.deem_world_restore_agent(Handle, bytes, (UIntPtr)snapshot.Length, &agent));
                    return new Entity(agent);
                }
            }
        }
    }
}

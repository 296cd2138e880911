using System;
using System.Runtime.InteropServices;
using Deem.Native;

namespace Deem
{
    // Variables, of one entity or of many.
    public sealed unsafe partial class World
    {
        /// <summary>Reads a variable.</summary>
        public Value Get(Entity entity, Name variable)
        {
            deem_value value;
            DeemException.Check(Api.deem_world_get(Handle, entity.Handle, variable.Handle, &value), variable);
            return Value.FromNative(&value);
        }

        /// <summary>Reads a shared variable.</summary>
        public Value Get(Name variable) => Get(Entity.None, variable);

        /// <summary>Writes a variable, clamped to its <c>min</c> and <c>max</c>.</summary>
        public void Set(Entity entity, Name variable, Value value)
        {
            using (Scratch scratch = Scratch.Open())
            using (Visit visit = Enter())
            {
                deem_value raw = value.ToNative(scratch.Text(value.Text));
                visit.Check(Api.deem_world_set(Handle, entity.Handle, variable.Handle, &raw), variable);
            }
        }

        /// <summary>Writes a shared variable.</summary>
        public void Set(Name variable, Value value) => Set(Entity.None, variable, value);

        /// <summary>Reads a variable of many entities into as many items of bool, int, float,
        /// a vector, <see cref="Entity"/>, or <see cref="Name"/> for an enum.</summary>
        /// <returns>False if an entity was stale; its item is left alone.</returns>
        public bool Read<T>(Name variable, ReadOnlySpan<Entity> entities, Span<T> items)
            where T : struct =>
            Transfer<T>(variable, entities, MemoryMarshal.AsBytes(items), items.Length, 0, isWrite: false);

        /// <summary>Writes a variable of many entities from as many items.</summary>
        /// <returns>False if a stale entity or a refused value was skipped.</returns>
        public bool Write<T>(Name variable, ReadOnlySpan<Entity> entities, ReadOnlySpan<T> items)
            where T : struct =>
            Transfer<T>(variable, entities, MemoryMarshal.AsBytes(items), items.Length, 0, isWrite: true);

        /// <summary>Reads a variable of many entities into an array.</summary>
        public bool Read<T>(Name variable, ReadOnlySpan<Entity> entities, T[] items) where T : struct =>
            Read(variable, entities, new Span<T>(items));

        /// <summary>Writes a variable of many entities from an array.</summary>
        public bool Write<T>(Name variable, ReadOnlySpan<Entity> entities, T[] items) where T : struct =>
            Write(variable, entities, new ReadOnlySpan<T>(items));

        /// <summary>Reads into one field of each of the game's structs, which <paramref name="field"/>
        /// shows in the first: <c>ref bodies[0].Position</c>.</summary>
        /// <returns>False if an entity was stale; its item is left alone.</returns>
        public bool Read<TItem, T>(
            Name variable, ReadOnlySpan<Entity> entities, TItem[] items, ref T field)
            where TItem : struct where T : struct =>
            TransferField(variable, entities, items, ref field, isWrite: false);

        /// <summary>Writes from one field of each of the game's structs.</summary>
        /// <returns>False if a stale entity or a refused value was skipped.</returns>
        public bool Write<TItem, T>(
            Name variable, ReadOnlySpan<Entity> entities, TItem[] items, ref T field)
            where TItem : struct where T : struct =>
            TransferField(variable, entities, items, ref field, isWrite: true);

        bool TransferField<TItem, T>(
            Name variable, ReadOnlySpan<Entity> entities, TItem[] items, ref T field, bool isWrite)
            where TItem : struct where T : struct
        {
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(new Span<TItem>(items));
            ReadOnlySpan<byte> first = MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref field, 1));
            if (!bytes.Overlaps(first, out int offset) || offset >= bytes.Length / items.Length)
            {
                throw new ArgumentException("It must be a field of the first item.", nameof(field));
            }
            return Transfer<T>(variable, entities, bytes, items.Length, offset, isWrite);
        }

        bool Transfer<T>(
            Name variable, ReadOnlySpan<Entity> entities, ReadOnlySpan<byte> items, int itemCount,
            int offset, bool isWrite)
        {
            if (itemCount < entities.Length) throw new ArgumentException("Each entity needs an item.");
            fixed (Entity* handles = &MemoryMarshal.GetReference(entities))
            fixed (byte* data = &MemoryMarshal.GetReference(items))
            {
                var column = new deem_column
                {
                    size = (uint)sizeof(deem_column),
                    type = Conversion.OfColumn<T>(),
                    variable = variable.Handle,
                    entities = (ulong*)handles,
                    count = (uint)entities.Length,
                    data = data + offset,
                    stride = (UIntPtr)(itemCount == 0 ? 0 : items.Length / itemCount),
                };
                return column.type == DataType.Bool ? TransferBools(column, isWrite) : Transfer(column, isWrite);
            }
        }

        // C's bools are four bytes wide.
        bool TransferBools(deem_column column, bool isWrite)
        {
            using (Scratch scratch = Scratch.Open())
            {
                var narrow = (byte*)column.data;
                long stride = (long)column.stride;
                var wide = (int*)scratch.Allocate((int)column.count, sizeof(int));
                for (int i = 0; i < column.count; i++) wide[i] = narrow[i * stride];
                column.data = wide;
                column.stride = UIntPtr.Zero;
                bool isWhole = Transfer(column, isWrite);
                for (int i = 0; !isWrite && i < column.count; i++) narrow[i * stride] = (byte)wide[i];
                return isWhole;
            }
        }

        bool Transfer(deem_column column, bool isWrite)
        {
            Status status = isWrite ? Write(column) : Api.deem_world_read(Handle, &column);
            if (status == Status.Stale || status == Status.Refused) return false;
            DeemException.Check(status, new Name(column.variable));
            return true;
        }

        Status Write(deem_column column)
        {
            using (Visit visit = Enter())
            {
                Status status = Api.deem_world_write(Handle, &column);
                visit.Rethrow();
                return status;
            }
        }
    }
}

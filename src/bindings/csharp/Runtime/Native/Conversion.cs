using System;

namespace Deem.Native
{
    /// <summary>The C# types that a callback may take and return.</summary>
    static class Conversion
    {
        /// <summary>Stands for <see cref="Progress"/>, which definitions have no type for.</summary>
        public const DataType OfProgress = 0;

        public static readonly object[] All =
        {
            new Conversion<bool>(DataType.Bool, item => item, value => value.AsBool),
            new Conversion<int>(DataType.Int, item => item, value => value.AsInt),
            new Conversion<float>(DataType.Float, item => item, value => value.AsFloat),
            new Conversion<Vec3>(DataType.Vec3, item => item, value => value.AsVec3),
            new Conversion<Entity>(DataType.Entity, item => item, value => value.AsEntity),
            new Conversion<string>(DataType.String, item => item, value => value.AsString),
            new Conversion<Progress>(OfProgress, item => (int)item, value => (Progress)value.AsInt),
        };

        /// <summary>The type of variable whose column has such items.</summary>
        public static DataType OfColumn<T>()
        {
            if (typeof(T) == typeof(Name)) return DataType.Enum;
            return Vec3.IsLaidOutLike(typeof(T)) ? DataType.Vec3 : Conversion<T>.Find().Type;
        }

        public static Exception Unknown(Type type) => new ArgumentException(
            $"Definitions have no {type.Name}: use bool, int, float, Vec3, Entity or string.");
    }

    /// <summary>Puts a C# type into a <see cref="Value"/> and takes it out, without boxing.</summary>
    sealed class Conversion<T>
    {
        public readonly DataType Type;
        public readonly Func<T, Value> Wrap;
        public readonly Func<Value, T> Unwrap;

        public Conversion(DataType type, Func<T, Value> wrap, Func<Value, T> unwrap)
        {
            Type = type;
            Wrap = wrap;
            Unwrap = unwrap;
        }

        public static Conversion<T> Find()
        {
            foreach (object each in Conversion.All)
            {
                if (each is Conversion<T> found) return found;
            }
            throw Conversion.Unknown(typeof(T));
        }
    }
}

using System;
using System.Globalization;
using System.Linq;
using UnityEngine;

namespace Deem
{
    /// <summary>The value that one variable of a <see cref="DeemEntity"/> starts with.</summary>
    [Serializable]
    public struct StartingValue
    {
        /// <summary>Its name in the definitions.</summary>
        public string variable;

        /// <summary>Such as <c>4</c>, <c>0.5</c>, <c>true</c>, <c>tired</c> or <c>[1, 0, 2]</c>.</summary>
        [Tooltip("Such as 4, 0.5, true, tired or [1, 0, 2].")]
        public string value;

        /// <summary>A mistake goes to the console.</summary>
        internal void ApplyTo(DeemEntity component)
        {
            try
            {
                component.Set(variable, Parse(component.World.Definitions.FindVariable(variable)));
            }
            catch (Exception mistake) when (mistake is FormatException || mistake is DeemException)
            {
                Debug.LogError($"`{variable}` of `{component.name}` cannot be set: {mistake.Message}", component);
            }
        }

        Value Parse(Variable definition)
        {
            if (definition == null) throw new FormatException("the project has no such variable");
            if (definition.IsKeyed) throw new FormatException("it has keys, so set it from a script");
            string text = (value ?? "").Trim();
            switch (definition.Type)
            {
                case DataType.Bool:
                    return bool.TryParse(text, out bool truth) ? truth : throw Not("true or false");
                case DataType.Int:
                    return int.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out int whole)
                        ? whole
                        : throw Not("a whole number");
                case DataType.Float:
                    return Number(text, "a number");
                case DataType.Vec3:
                    string[] parts = text.TrimStart('[').TrimEnd(']').Split(',');
                    const string vector = "three numbers, as in [1, 0, 2]";
                    if (parts.Length != 3) throw Not(vector);
                    return new Vec3(Number(parts[0], vector), Number(parts[1], vector), Number(parts[2], vector));
                case DataType.Enum:
                    if (definition.Values.Contains(text)) return Value.Enum(text);
                    throw Not("one of " + string.Join(", ", definition.Values));
                case DataType.String:
                    return value;
                default:
                    throw new FormatException("it holds an entity, so set it from a script");
            }
        }

        float Number(string text, string expected) =>
            float.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out float number)
            && !float.IsNaN(number) && !float.IsInfinity(number)
                ? number
                : throw Not(expected);

        FormatException Not(string expected) => new FormatException($"`{value}` is not {expected}");
    }
}

using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>What an entity is. Texts are empty where there is nothing.</summary>
    public sealed class EntityInfo
    {
        internal unsafe EntityInfo(World world, Entity entity)
        {
            var raw = new deem_entity_info { size = (uint)sizeof(deem_entity_info) };
            DeemException.Check(Api.deem_world_get_entity_info(world.Handle, entity.Handle, &raw));
            IsAgent = raw.is_agent != 0;
            AgentType = Utf8.Intern(raw.type, raw.type_text);
            Name = Utf8.Decode(raw.name_text);

            var tags = new string[raw.tag_count];
            for (uint i = 0; i < tags.Length; i++)
            {
                deem_value tag;
                DeemException.Check(Api.deem_world_get_tag(world.Handle, entity.Handle, i, &tag));
                tags[i] = Value.FromNative(&tag).AsString;
            }
            Tags = tags;
        }

        /// <summary>Whether it thinks.</summary>
        public bool IsAgent { get; }

        /// <summary>Its agent type, also while the model lacks that.</summary>
        public string AgentType { get; }

        /// <summary>Its own name.</summary>
        public string Name { get; }

        /// <summary>Its tags, with those of its type.</summary>
        public IReadOnlyList<string> Tags { get; }
    }

    // What is in the model, what an entity is, and what an agent has in mind.
    public sealed unsafe partial class World
    {
        /// <summary>What is in the model that it runs. It follows reloads.</summary>
        public Definitions Definitions => new Definitions(this);

        /// <summary>A copy of an entity's type, name and tags.</summary>
        public EntityInfo GetInfo(Entity entity) => new EntityInfo(this, entity);

        /// <summary>A copy of an agent's stack, plans and senses. <see cref="Decide"/> gives its
        /// scores.</summary>
        public Inspection Inspect(Entity agent)
        {
            IntPtr inspection = IntPtr.Zero;
            try
            {
                DeemException.Check(Api.deem_world_inspect(Handle, agent.Handle, &inspection));
                return new Inspection(inspection);
            }
            finally
            {
                Api.deem_inspection_destroy(inspection);
            }
        }
    }
}

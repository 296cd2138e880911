using System.Collections.Generic;
using Deem;
using UnityEngine;
using UnityEngine.AI;

namespace DeemSamples
{
    /// <summary>Builds in code what a game would lay out in the editor, so that the sample works with
    /// any render pipeline. Add it to an empty object, and give it the project AI/Yard.</summary>
    public sealed class Yard : MonoBehaviour
    {
        public DeemProject project;

        NavMeshDataInstance navMesh;
        DeemAgent intruder;

        void Start()
        {
            BuildGround();
            GameObject world = Inactive(new GameObject("World"), Vector3.zero);
            world.AddComponent<DeemWorld>().project = project;
            world.SetActive(true);

            AddPost(new Vector3(-6, 0, -6));
            AddPost(new Vector3(-6, 0, 6));
            DeemAgent guard = AddAgent("guard", new Vector3(0, 1, -5), Color.blue);
            guard.gameObject.AddComponent<Guard>();
            guard.gameObject.SetActive(true);

            Camera view = Camera.main;
            if (view == null) return;
            view.transform.position = new Vector3(0, 18, -14);
            view.transform.rotation = Quaternion.LookRotation(new Vector3(0, -18, 14));
        }

        // The definitions despawn an intruder who is caught, which destroys the object.
        void Update()
        {
            if (intruder != null) return;
            intruder = AddAgent("intruder", new Vector3(5, 1, 6), Color.red);
            intruder.gameObject.SetActive(true);
        }

        void OnDestroy() => navMesh.Remove();

        void BuildGround()
        {
            AddBlock("Floor", new Vector3(0, -0.5f, 0), new Vector3(20, 1, 20));
            AddBlock("Wall", new Vector3(0, 1.5f, 0), new Vector3(14, 3, 1));
            var sources = new List<NavMeshBuildSource>();
            NavMeshBuilder.CollectSources(
                transform, ~0, NavMeshCollectGeometry.PhysicsColliders, 0, new List<NavMeshBuildMarkup>(), sources);
            var bounds = new Bounds(Vector3.zero, new Vector3(24, 10, 24));
            navMesh = NavMesh.AddNavMeshData(NavMeshBuilder.BuildNavMeshData(
                NavMesh.GetSettingsByID(0), sources, bounds, Vector3.zero, Quaternion.identity));
        }

        void AddBlock(string label, Vector3 position, Vector3 size)
        {
            GameObject block = GameObject.CreatePrimitive(PrimitiveType.Cube);
            block.name = label;
            block.transform.position = position;
            block.transform.localScale = size;
            block.transform.SetParent(transform);
        }

        void AddPost(Vector3 position)
        {
            GameObject post = Inactive(new GameObject("Post"), position);
            post.AddComponent<DeemEntity>().tags = new[] { "post" };
            post.SetActive(true);
        }

        DeemAgent AddAgent(string type, Vector3 position, Color colour)
        {
            GameObject capsule = Inactive(GameObject.CreatePrimitive(PrimitiveType.Capsule), position);
            capsule.name = type;
            capsule.GetComponent<Renderer>().material.color = colour;
            capsule.AddComponent<NavMeshAgent>().baseOffset = 1;
            DeemAgent agent = capsule.AddComponent<DeemAgent>();
            agent.agentType = type;
            agent.eyeHeight = 0.5f;
            return agent;
        }

        // A component reads its fields as it is enabled, so its object waits until they are set.
        GameObject Inactive(GameObject made, Vector3 position)
        {
            made.SetActive(false);
            made.transform.position = position;
            made.transform.SetParent(transform);
            return made;
        }
    }
}

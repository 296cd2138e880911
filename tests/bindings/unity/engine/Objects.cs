using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    // One that is destroyed equals null, and throws when it is used.
    public class Object
    {
        internal bool IsDestroyed;
        string ownName = "";

        public string name
        {
            get => Alive(Name);
            set => ((this as Component)?.gameObject ?? this).ownName = value;
        }

        internal string Name => ((this as Component)?.Owner ?? this).ownName;

        public static bool operator ==(Object x, Object y) =>
            ReferenceEquals(y, null) ? x?.IsDestroyed ?? true
                : ReferenceEquals(x, null) ? y.IsDestroyed
                : ReferenceEquals(x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        public static void Destroy(Object obj) => Engine.Doomed.Add(obj);
        public static void DestroyImmediate(Object obj) => Engine.Destroy(obj);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object
        {
            var component = (Component)(Object)original;
            GameObject copy = Engine.Clone(component.gameObject, position, rotation);
            return copy.Parts[component.Owner.Parts.IndexOf(component)] as T;
        }

        internal T Alive<T>(T value) => IsDestroyed ? throw new MissingReferenceException() : value;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public enum PrimitiveType { Capsule, Cube }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Parts = new List<Component>();
        internal Scene Scene = Engine.ActiveScene;

        public GameObject(string name)
        {
            this.name = name;
            AddComponent<Transform>();
            Engine.Objects.Add(this);
        }

        public Transform transform => Alive((Transform)Parts[0]);
        public Scene scene => transform.parent == null ? Scene : transform.parent.gameObject.scene;
        public int layer { get; set; }
        public bool activeSelf { get; internal set; } = true;
        public bool activeInHierarchy =>
            activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<Renderer>();
            made.AddComponent<Collider>().Height = type == PrimitiveType.Capsule ? 2 : 1;
            return made;
        }

        public void SetActive(bool value)
        {
            activeSelf = Alive(value);
            Engine.Refresh(this);
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            var part = (Component)Activator.CreateInstance(componentType, true);
            part.Owner = this;
            Parts.Add(part);
            Engine.Refresh(part as Behaviour);
            return part;
        }

        public T GetComponent<T>()
        {
            foreach (Component part in Alive(Parts))
            {
                if (part is T) return (T)(object)part;
            }
            return default(T);
        }

        public T[] GetComponents<T>() => Alive(Parts).OfType<T>().ToArray();

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            Family().Where(each => includeInactive || each.activeInHierarchy).SelectMany(each => each.Parts)
                .OfType<T>().ToArray();

        internal GameObject[] Family() => Engine.Objects.Where(each => each.transform.IsChildOf(transform)).ToArray();
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Alive(Owner);
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;

        public T GetComponentInParent<T>() =>
            TryGetComponent(out T found) || transform.parent == null
                ? found : transform.parent.GetComponentInParent<T>();
    }

    // A child does not move with its parent here.
    public class Transform : Component
    {
        Vector3 place;

        public Vector3 position
        {
            get => Alive(place);
            set => place = Alive(value);
        }

        public Quaternion rotation { get; set; } = Quaternion.identity;
        public Vector3 forward => Alive(rotation.Forward);
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Transform parent { get; private set; }

        public void SetParent(Transform p) => parent = p;
        public bool IsChildOf(Transform parent) =>
            this == parent.Alive(parent) || (this.parent != null && this.parent.IsChildOf(parent));
    }

    public class Behaviour : Component
    {
        internal bool IsAwake, IsRunning, IsStarted, IsEnabled = true;

        public bool isActiveAndEnabled => Alive(IsRunning);

        public bool enabled
        {
            get => Alive(IsEnabled);
            set
            {
                IsEnabled = Alive(value);
                Engine.Refresh(this);
            }
        }
    }

    public class MonoBehaviour : Behaviour { }

    public sealed class Camera : Behaviour
    {
        public static Camera main => Engine.All<Camera>().FirstOrDefault();
    }

    public class Material : Object
    {
        public Color color { get; set; }
    }

    public class Renderer : Component
    {
        public Material material { get; } = new Material();
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public string name { get; set; }

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.name == rhs.name;
        public static bool operator !=(Scene lhs, Scene rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is Scene scene && scene == this;
        public override int GetHashCode() => name.GetHashCode();

        public GameObject[] GetRootGameObjects()
        {
            Scene self = this;
            return Engine.Objects.Where(each => each.transform.parent == null && each.scene == self).ToArray();
        }
    }
}

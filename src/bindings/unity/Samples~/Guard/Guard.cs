using Deem;
using UnityEngine;

namespace DeemSamples
{
    /// <summary>What the definitions can have a guard do.</summary>
    public sealed class Guard : MonoBehaviour
    {
        // `call: arrest()` runs this in each tick, on the guard that takes the step.
        [DeemHandler(State = typeof(double))]
        Progress Arrest(Call call)
        {
            ref double elapsed = ref call.State<double>();
            elapsed += call.DeltaTime;
            if (elapsed < 0.5) return Progress.Running;
            Debug.Log($"{name} arrests {call.ObjectOf(call.Target).name}");
            return Progress.Succeeded;
        }
    }
}

using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    /// <summary>What C calls for the things that a registry holds.</summary>
    static unsafe class RegistryCallbacks
    {
        public delegate void BatchBody(Batch batch, void* results);

        public sealed class Handler
        {
            public Routine Start, Update;
            public StopCallback Stop;
            public int StateSize;
        }

        /// <summary>A method's text, which C copies only after the callback has returned.</summary>
        sealed class ResultText
        {
            IntPtr buffer;
            int capacity;

            ~ResultText() => Marshal.FreeHGlobal(buffer);

            public byte* Hold(string text)
            {
                int size = Utf8.SizeOf(text);
                if (size > capacity)
                {
                    IntPtr larger = Marshal.AllocHGlobal(size);
                    Marshal.FreeHGlobal(buffer);
                    buffer = larger;
                    capacity = size;
                }
                return Utf8.Encode(text, (byte*)buffer, capacity);
            }
        }

        public static readonly IntPtr Log = Pointers.To<deem_log_fn>(OnLog);
        public static readonly IntPtr Method = Pointers.To<deem_method_fn>(OnMethod);
        public static readonly IntPtr Batch = Pointers.To<deem_batch_fn>(OnBatch);
        public static readonly IntPtr Start = Pointers.To<deem_handler_fn>(OnStart);
        public static readonly IntPtr Update = Pointers.To<deem_handler_fn>(OnUpdate);
        public static readonly IntPtr Stop = Pointers.To<deem_handler_stop_fn>(OnStop);
        public static readonly IntPtr Estimate = Pointers.To<deem_heuristic_fn>(OnEstimate);

        [ThreadStatic] static ResultText resultText;

        [MonoPInvokeCallback(typeof(deem_log_fn))]
        static void OnLog(void* user, Severity severity, byte* message)
        {
            try
            {
                Anchor.TargetOf<Action<Severity, string>>(user)(severity, Utf8.Decode(message));
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
            }
        }

        [MonoPInvokeCallback(typeof(deem_method_fn))]
        static void OnMethod(deem_call* call, deem_value* result)
        {
            try
            {
                Value value = Anchor.TargetOf<Routine>(call->user).Run(new Call(call));
                *result = value.ToNative(value.Text == null ? null : Hold(value.Text));
            }
            catch (Exception failure)
            {
                Visit.Report(World.Of(call->world), failure);
            }
        }

        [MonoPInvokeCallback(typeof(deem_batch_fn))]
        static void OnBatch(deem_batch* batch, void* results)
        {
            try
            {
                Anchor.TargetOf<BatchBody>(batch->user)(new Batch(batch), results);
            }
            catch (Exception failure)
            {
                new Span<int>(results, (int)batch->count).Clear();
                Visit.Report(World.Of(batch->world), failure);
            }
        }

        [MonoPInvokeCallback(typeof(deem_handler_fn))]
        static Progress OnStart(deem_call* call) => RunHandler(call, isStart: true);

        [MonoPInvokeCallback(typeof(deem_handler_fn))]
        static Progress OnUpdate(deem_call* call) => RunHandler(call, isStart: false);

        [MonoPInvokeCallback(typeof(deem_handler_stop_fn))]
        static void OnStop(deem_call* call, Reason reason)
        {
            try
            {
                Handler handler = Anchor.TargetOf<Handler>(call->user);
                handler.Stop(new Call(call, handler.StateSize), reason);
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
            }
        }

        [MonoPInvokeCallback(typeof(deem_heuristic_fn))]
        static float OnEstimate(deem_call* call, ulong goal)
        {
            try
            {
                return Anchor.TargetOf<Heuristic>(call->user)(new Call(call), new Name(goal));
            }
            catch (Exception failure)
            {
                Visit.Report(World.Of(call->world), failure);
                return 0;
            }
        }

        static Progress RunHandler(deem_call* call, bool isStart)
        {
            try
            {
                Handler handler = Anchor.TargetOf<Handler>(call->user);
                Routine routine = isStart ? handler.Start : handler.Update;
                return (Progress)routine.Run(new Call(call, handler.StateSize)).AsInt;
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return Progress.Failed;
            }
        }

        static byte* Hold(string text) => (resultText ?? (resultText = new ResultText())).Hold(text);
    }
}

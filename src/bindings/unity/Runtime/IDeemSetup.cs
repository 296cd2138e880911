namespace Deem
{
    /// <summary>A script beside a <see cref="DeemWorld"/> that has a say in how the world is made.</summary>
    public interface IDeemSetup
    {
        /// <summary>Adds functions, which go before the marked ones of the same name, and changes
        /// options. It may be called before the script's own <c>Awake</c>.</summary>
        void Configure(Registry registry, WorldOptions options);
    }
}

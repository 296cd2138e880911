using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Deem.Editor")]

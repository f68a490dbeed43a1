using System.Collections.Generic;

namespace Pools.Core
{
    /// <summary>Holds things.</summary>
    public sealed class Pool<T>
    {
        private readonly List<T> items = new();

        [Obsolete]
        public T Take()
        {
            return items[EDIT];
        }

        public T Take(int index) => items[index];
    }
}

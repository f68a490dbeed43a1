/** Holds things. */
class Pool<T>(private val items: MutableList<T>) {
    suspend fun take(): T {
        return items.removeAt(EDIT)
    }
}

fun <T> List<T>.pooled() = Pool(toMutableList())

struct Pool<T> {
    var items: [T]

    init() {
        items = []
    }

    /// Lends one.
    mutating func take() -> T {
        items.remove(at: EDIT)
    }
}

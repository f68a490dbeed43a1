use std::fmt;

/// Holds things.
#[derive(Default)]
pub struct Pool<T> {
    items: Vec<T>,
}

impl<T> Pool<T> {
    /// Lends one.
    pub fn take(&mut self) -> T {
        self.items.remove(EDIT)
    }
}

impl<T> fmt::Display for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "pool")
    }
}

mod tests {
    #[test]
    fn takes() {}
}

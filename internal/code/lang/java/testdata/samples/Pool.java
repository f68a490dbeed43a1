package pools;

import java.util.List;

/** Holds things. */
public class Pool<T> {
  private final List<T> items;

  public Pool(List<T> items) {
    this.items = items;
  }

  @Deprecated
  public T take() {
    return items.remove(EDIT);
  }

  public T take(int index) {
    return items.remove(index);
  }

  enum Size { SMALL, LARGE }
}

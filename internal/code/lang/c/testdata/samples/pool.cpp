#include <vector>

namespace pools {

template <typename T>
class Pool {
 public:
  T take() {
    return items_[EDIT];
  }
  void give(T item);

 private:
  std::vector<T> items_;
};

template <typename T>
void Pool<T>::give(T item) {
  items_.push_back(item);
}

}  // namespace pools

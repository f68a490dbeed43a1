import 'dart:async';

/// Holds things.
class Pool<T> {
  final items = <T>[];

  Pool.empty() : names = {} {
    print('${"{"}');
  }

  int get size => items.length;

  @override
  Future<T> take({int n = 1}) async {
    return items.removeLast(); // EDIT
  }
}

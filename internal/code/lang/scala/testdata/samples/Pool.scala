case class Pool[T](items: List[T]) {
  def take: T = {
    items(EDIT)
  }
}

object Pool {
  def empty[T] = Pool[T](Nil)
}

#include <stdlib.h>

struct pool {
	void **items;
};

/* Lends one. */
static void *
pool_take(struct pool *p)
{
	return p->items[EDIT];
}

#ifdef DEBUG
void pool_dump(struct pool *p) { abort(); }
#endif

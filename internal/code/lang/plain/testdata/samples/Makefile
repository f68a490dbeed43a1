CC := cc

# Builds it.
pool: pool.c
	$(CC) -o EDIT $<

clean:
	rm pool

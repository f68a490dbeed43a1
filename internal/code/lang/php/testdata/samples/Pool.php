<?php

namespace Pools;

use Countable;

/** Holds things. */
final class Pool implements Countable
{
    private array $items = [];

    public function take(): mixed
    {
        return $this->items[EDIT];
    }
}

function make(): Pool
{
    return new Pool();
}

<?php

// Records which line calls which function while PHP runs. trace.go says how it is started and what it writes.

declare(strict_types=1);

namespace VidxTrace;

use ReflectionClass;
use ReflectionFunction;
use ReflectionFunctionAbstract;

/** @return array{path: string|false, line: int|false, name: string} */
function target(ReflectionFunctionAbstract $function): array
{
    $name = $function->getShortName();
    return ['path' => $function->getFileName(), 'line' => $function->getStartLine(), 'name' => $name];
}

/**
 * Returns what Xdebug calls "Shop\Cart->total", and then the methods that this overrides or implements.
 *
 * @return list<ReflectionFunctionAbstract>
 */
function declarations(string $called): array
{
    $parts = preg_split('/->|::/', $called);
    if (count($parts) !== 2) {
        return function_exists($called) ? [new ReflectionFunction($called)] : [];
    }
    [$class, $name] = $parts;
    if (!class_exists($class, false) || !method_exists($class, $name)) {
        return [];
    }
    $found = [];
    foreach ([$class, ...class_parents($class), ...class_implements($class)] as $owner) {
        if (method_exists($owner, $name)) {
            $found[] = (new ReflectionClass($owner))->getMethod($name);
        }
    }
    return $found;
}

function write(string $trace): void
{
    xdebug_stop_trace();
    $seen = [];
    $records = fopen($trace, 'r');
    while (($record = fgets($records)) !== false) {
        // Only the record of an entry has so many fields. It has the function, and the caller's file and line.
        $fields = explode("\t", $record, 11);
        if (isset($fields[10])) {
            $seen["$fields[5]\t$fields[8]\t$fields[9]"] = true;
        }
    }
    unlink($trace);

    $output = fopen(getenv('VIDX_TRACE_OUTPUT') . '/' . getmypid(), 'w');
    foreach (array_keys($seen) as $key) {
        [$called, $path, $line] = explode("\t", $key);
        $targets = array_map(target(...), declarations($called));
        if ($targets !== []) {
            $own = array_values(array_filter($targets, fn (array $target): bool => $target['path'] !== false));
            $target = $targets[0]['path'] === false ? null : $targets[0];
            $call = ['line' => (int) $line, 'name' => $targets[0]['name'], 'target' => $target, 'bases' => $own];
            fwrite($output, json_encode(['path' => $path, 'calls' => [$call]]) . "\n");
        }
    }
}

register_shutdown_function(
    write(...),
    xdebug_start_trace(getenv('VIDX_TRACE_SCRIPTS') . '/' . getmypid(), XDEBUG_TRACE_COMPUTERIZED)
);

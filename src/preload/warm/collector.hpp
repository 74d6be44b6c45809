// Keeps the garbage collector off the objects of a parent that has imported ahead. Otherwise each attempt
// would copy all their pages, only to shut down. In exchange, an attempt counts only if nothing that it shows
// can depend on when the collector ran.
#pragma once

namespace labrun::warm {

// Before importing, so that the checks are the last exit handler to run.
void watch_collector();

// After importing.
void freeze_objects();

}  // namespace labrun::warm

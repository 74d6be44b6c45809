// Python writes to nearly every page of its heap as it shuts down. To copy them from the parent in one call
// costs far less than a fault for each.
#pragma once

namespace labrun::warm {

// In a parent, once its heap is final.
void list_written_pages();

// In an attempt. It changes nothing but speed, so it may fail.
void copy_written_pages();

}  // namespace labrun::warm

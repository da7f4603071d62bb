/** Patches the last compile's output after a small edit. */
@NullMarked
package dev.rocky.incremental;

import org.jspecify.annotations.NullMarked;

/** Finds the calls, reads and markers among tokens, without parsing. */
@NullMarked
package dev.rocky.sql.scan;

import org.jspecify.annotations.NullMarked;

/** Learns the sources' columns from sample data and seeds. */
@NullMarked
package dev.rocky.compile.source;

import org.jspecify.annotations.NullMarked;

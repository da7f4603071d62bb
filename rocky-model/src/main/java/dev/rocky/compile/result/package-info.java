/** A checked project, as the later phases read it. */
@NullMarked
package dev.rocky.compile.result;

import org.jspecify.annotations.NullMarked;

/** A plan's statements, to read or to save for later. */
@NullMarked
package dev.rocky.plan.preview;

import org.jspecify.annotations.NullMarked;

/** A target's record of what is live, and the table that holds it. */
@NullMarked
package dev.rocky.state;

import org.jspecify.annotations.NullMarked;

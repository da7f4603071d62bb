/** Decides which nodes a deploy builds, and where. */
@NullMarked
package dev.rocky.plan.destination;

import org.jspecify.annotations.NullMarked;

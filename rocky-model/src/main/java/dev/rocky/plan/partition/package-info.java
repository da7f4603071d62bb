/** Chooses the partitions that a deploy computes. */
@NullMarked
package dev.rocky.plan.partition;

import org.jspecify.annotations.NullMarked;

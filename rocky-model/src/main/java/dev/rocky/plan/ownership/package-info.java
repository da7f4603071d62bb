/** Decides what a deploy may replace. */
@NullMarked
package dev.rocky.plan.ownership;

import org.jspecify.annotations.NullMarked;

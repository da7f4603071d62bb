/** Tells whether a live object is up to date, and why it is not. */
@NullMarked
package dev.rocky.plan.freshness;

import org.jspecify.annotations.NullMarked;

/** Compares a target with the project, for the goals drift and drop. */
@NullMarked
package dev.rocky.plan.drift;

import org.jspecify.annotations.NullMarked;

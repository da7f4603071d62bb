/** A plan, its steps, and the choices that shape it. */
@NullMarked
package dev.rocky.plan.step;

import org.jspecify.annotations.NullMarked;

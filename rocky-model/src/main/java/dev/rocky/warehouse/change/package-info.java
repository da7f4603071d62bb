/** The changes that a deploy asks for, and the writers that spell them. */
@NullMarked
package dev.rocky.warehouse.change;

import org.jspecify.annotations.NullMarked;

/** Ties the names in SQL to the project's models, seeds and functions. */
@NullMarked
package dev.rocky.compile.resolve;

import org.jspecify.annotations.NullMarked;

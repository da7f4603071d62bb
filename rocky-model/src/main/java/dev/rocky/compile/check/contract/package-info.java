/** The checks of a model against its contract. */
@NullMarked
package dev.rocky.compile.check.contract;

import org.jspecify.annotations.NullMarked;

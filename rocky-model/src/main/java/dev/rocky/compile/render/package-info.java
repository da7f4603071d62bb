/** Splices names into the user's SQL, for one destination. */
@NullMarked
package dev.rocky.compile.render;

import org.jspecify.annotations.NullMarked;

/** How tests ended. */
@NullMarked
package dev.rocky.testing.result;

import org.jspecify.annotations.NullMarked;

/** The tests that guard a deploy. */
@NullMarked
package dev.rocky.testing.gate;

import org.jspecify.annotations.NullMarked;

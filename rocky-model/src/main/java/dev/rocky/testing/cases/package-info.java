/** The tests that can run both locally and on a target. */
@NullMarked
package dev.rocky.testing.cases;

import org.jspecify.annotations.NullMarked;

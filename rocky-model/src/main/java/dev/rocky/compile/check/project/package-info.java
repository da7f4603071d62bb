/** The checks that need only tokens, or that look at several nodes. */
@NullMarked
package dev.rocky.compile.check.project;

import org.jspecify.annotations.NullMarked;
